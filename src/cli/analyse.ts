import type { Command } from 'commander';
import { figure } from '../formats/text.ts';
import { analyseScene } from '../jobs/analyse.ts';
import type { TreeAnalysis } from '../models/tree/analyse.ts';
import { examples, loadScene, type SceneFlags, sceneCommand } from './options.ts';

export function addAnalyse(program: Command): void {
  sceneCommand(program, 'analyse', "measure the branching of a tree, or of a landscape's main river")
    .alias('analyze')
    .option('--json', 'as JSON, at full precision')
    .addHelpText('after', examples('ramure analyse oak --seed 3', 'ramure analyse neuron.swc --json'))
    .action(async (name: string, flags: SceneFlags & { json?: true }) => {
      const { scene, assets } = await loadScene(name, flags);
      const analysis = analyseScene(scene, assets);
      console.log(flags.json ? JSON.stringify(analysis) : report(analysis));
    });
}

function report(analysis: TreeAnalysis): string {
  const ratio = (value: number | null) => (value === null ? 'none' : figure(value));
  const columns = (...cells: string[]) => cells.map((cell, i) => cell.padStart([5, 10, 17][i])).join('');
  // Significant digits, so that a rare fork is never rounded to none.
  const rows = analysis.matrix.map((row) => `      [${row.map((share) => Number(share.toPrecision(3))).join(', ')}]`);
  return `Strahler order     ${analysis.strahler}
Branchements       ${figure(analysis.branchements)}
Terminals          ${figure(analysis.terminals)}
Height             ${figure(analysis.height)} m
Total length       ${figure(analysis.totalLength)} m
Bifurcation ratio  ${ratio(analysis.bifurcationRatio)}
Length ratio       ${ratio(analysis.lengthRatio)}

${columns('Order', 'Segments', 'Mean length (m)')}
${analysis.segments.map((count, i) => columns(`${i + 1}`, figure(count), analysis.meanSegmentLength[i].toFixed(2))).join('\n')}

Its ramification matrix, in a scene that grows trees like it:

{
  "tree": { "topology": {
    "matrix": [
${rows.join(',\n')}
    ]
  } }
}`;
}

import { findNodeAtLocation, getNodeValue, parseTree, printParseErrorCode, visit } from 'jsonc-parser';
import { InputError, requireAtMost } from '../core/input-error.ts';
import { decodeText } from './decode-text.ts';
import { faultAt, quoted } from './text.ts';

const MAX_BYTES = 16_000_000;
const MAX_NESTING = 32;
const LENIENT = { allowTrailingComma: true, allowEmptyContent: true };

export interface JsonFile {
  value: unknown;
  /** The line of the key or item at `path`, or else of the nearest thing around it that the file does have. */
  lineOf(path: PropertyKey[]): number | undefined;
}

/** Reads JSON, allowing comments and trailing commas. */
export function parseJsonFile(bytes: Uint8Array, name: string): JsonFile {
  requireAtMost(MAX_BYTES, bytes.length, `bytes in ${name}`, 'Is it really a scene file?');
  const text = decodeText(bytes, name);
  checkSyntax(text, name);
  const root = parseTree(text, [], LENIENT);
  if (!root) throw new InputError(`${name}: the file is empty. A scene can be as short as { "extends": "oak" }.`);
  return {
    // The clone has ordinary objects where the parser's have no prototype.
    value: structuredClone(getNodeValue(root)),
    lineOf(path) {
      const steps = path.filter((step) => typeof step !== 'symbol');
      for (; steps.length > 0; steps.pop()) {
        const node = findNodeAtLocation(root, steps);
        if (node)
          return text.slice(0, (node.parent?.type === 'property' ? node.parent : node).offset).split('\n').length;
      }
      return undefined;
    },
  };
}

const EXPECTED: Record<string, string> = {
  InvalidSymbol: 'keys and words go in straight double quotes',
  InvalidNumberFormat: 'expected a number',
  PropertyNameExpected: 'expected a key in double quotes',
  ValueExpected: 'expected a value',
  ColonExpected: 'expected a colon after the key',
  CommaExpected: 'expected a comma',
  CloseBraceExpected: 'expected a closing }',
  CloseBracketExpected: 'expected a closing ]',
  EndOfFileExpected: 'expected the end of the file',
  UnexpectedEndOfComment: 'this comment never ends',
  UnexpectedEndOfString: 'expected a closing double quote',
  UnexpectedEndOfNumber: 'expected more digits',
  InvalidUnicode: 'a backslash must be doubled; in a path, use /',
  InvalidEscapeCharacter: 'a backslash must be doubled; in a path, use /',
};

/** Throws at the first fault. A key given twice is one, since its first value would be lost without a word. */
function checkSyntax(text: string, name: string): void {
  const keysOfOpenBrackets: Set<string>[] = [];
  const open = (_offset: number, _length: number, line: number) => {
    if (keysOfOpenBrackets.push(new Set()) > MAX_NESTING)
      throw faultAt(name, line + 1, 'brackets are nested too deep.');
  };
  const close = () => keysOfOpenBrackets.pop();
  visit(
    text,
    {
      onObjectBegin: open,
      onArrayBegin: open,
      onObjectEnd: close,
      onArrayEnd: close,
      onObjectProperty(key, _offset, _length, line) {
        const keys = keysOfOpenBrackets[keysOfOpenBrackets.length - 1];
        if (keys.has(key)) throw faultAt(name, line + 1, `the key ${quoted(key)} is given twice.`);
        keys.add(key);
      },
      onError(code, offset, length, line) {
        const found = length > 0 ? quoted(text.slice(offset, offset + length)) : 'the end of the file';
        throw faultAt(name, line + 1, `at ${found}, ${EXPECTED[printParseErrorCode(code)] ?? 'this is not JSON'}.`);
      },
    },
    LENIENT,
  );
}

// What a GeoTIFF's keys say of its coordinates and altitudes, in metres on the ground.
import { toProj4 } from 'geotiff-geokeys-to-proj4';
import proj4 from 'proj4';
import { cos, hypot, radians, sin } from '../../core/elementary.ts';
import { EARTH_RADIUS, fromDegrees, type OnGround, type Placement, scaled } from './grid.ts';

export type GeoKeys = Parameters<typeof toProj4>[0] & { GTModelTypeGeoKey?: number };
/** From a map's coordinates, in metres, to longitude and latitude. */
type Inverse = (point: Point) => number[];
type Point = [number, number];

const [PROJECTED_MODEL, GEOGRAPHIC_MODEL] = [1, 2];
const USER_DEFINED = 32_767;
/** A projection whose scale is true within this share, as that of every survey grid is, counts as exact. */
const NEGLIGIBLE_DISTORTION = 0.01;
/** In metres: how far apart the points are at which a projection is measured. */
const PROBE = 100;
/** A pole within this many times the way from a map's middle to its corner counts as on the map. */
const NEAR_POLE = 1.1;
const UNKNOWN_PROJECTION = 'its projection is unknown, so its coordinates are taken to be true distances.';

export interface ReferenceSystem {
  /** Absent where the keys give neither a system nor a unit. */
  ground?: OnGround;
  /** Of the planet, in metres. */
  radius: number;
  /** Metres in one unit of the coordinates, if they are lengths; and in one of the altitudes, if the keys say. */
  horizontalUnit?: number;
  verticalUnit?: number;
}

export function readGeoKeys(keys: GeoKeys, placement: Placement): ReferenceSystem {
  const { GTModelTypeGeoKey: model, ProjectedCSTypeGeoKey: code = USER_DEFINED, GeographicTypeGeoKey: datum } = keys;
  // Given both codes, the library would keep the geographic one, which a projected code implies.
  const converted = toProj4(code === USER_DEFINED ? keys : { ...keys, GeographicTypeGeoKey: undefined });
  const { proj4: definition, conversionParameters: factors, isGCS: hasNoProjection } = converted;
  const cited = hasNoProjection ? citedSystem(keys) : undefined;
  const ownRadius = cited?.radius ?? Number(parameterOf(definition, 'a') ?? EARTH_RADIUS);
  const isExtraterrestrial = Math.abs(ownRadius / EARTH_RADIUS - 1) > NEGLIGIBLE_DISTORTION;
  const radius = isExtraterrestrial ? ownRadius : EARTH_RADIUS;

  const hasVerticalSystem = (keys.VerticalCSTypeGeoKey ?? USER_DEFINED) !== USER_DEFINED;
  const isKnown = (hasVerticalSystem && !converted.errors.verticalCsNotSupported) || factors.z !== 1;
  const statedUnit = metresIn(keys.VerticalUnitsGeoKey);
  // The factor of a system of depths is negative.
  const verticalUnit = statedUnit ? Math.sign(factors.z) * statedUnit : isKnown ? factors.z : undefined;

  const isGeographic = cited ? !cited.inverse : model === undefined && datum !== undefined && hasNoProjection;
  if (model === GEOGRAPHIC_MODEL || isGeographic) {
    const latitude = placement.middle[1] * factors.y;
    const steps = fromDegrees(scaled(placement.steps, factors.x), latitude, radius);
    return { radius, verticalUnit, ground: { steps, latitude, isExtraterrestrial, warnings: [] } };
  }
  const horizontalUnit =
    metresIn(keys.ProjLinearUnitsGeoKey) ??
    keys.ProjLinearUnitSizeGeoKey ??
    cited?.unit ??
    (hasNoProjection ? undefined : Number(parameterOf(definition, 'to_meter') ?? factors.x));
  if (horizontalUnit === undefined) return { radius, verticalUnit };

  const steps = scaled(placement.steps, horizontalUnit);
  const middle = placement.middle.map((coordinate) => coordinate * horizontalUnit) as Point;
  const inverse = hasNoProjection ? cited?.inverse : inverseOf(definition);
  const measured = inverse && measureProjection(inverse, { ...placement, steps, middle }, radius);
  const warnings = !measured && (model === PROJECTED_MODEL || cited) ? [UNKNOWN_PROJECTION] : [];
  return { radius, horizontalUnit, verticalUnit, ground: { steps, ...measured, isExtraterrestrial, warnings } };
}

/** ArcGIS writes a system that the keys cannot express as well-known text, in one of their citations. */
function citedSystem(keys: GeoKeys): { radius?: number; unit?: number; inverse?: Inverse } | undefined {
  const text = /ESRI PE String = ((?:PROJCS|GEOGCS)\[[^|]*\])/.exec(Object.values(keys).join('|'))?.[1];
  if (!text) return undefined;
  const lastNumber = (pattern: RegExp) =>
    Number([...text.split('VERTCS')[0].matchAll(pattern)].at(-1)?.[1]) || undefined;
  const radius = lastNumber(/SPHEROID\["[^"]*",([^,\]]+)/g);
  if (text.startsWith('GEOGCS')) return { radius };
  const unit = lastNumber(/UNIT\["[^"]*",([^,\]]+)/g) ?? 1;
  return { radius, unit, inverse: ([x, y]) => proj4(text).inverse([x / unit, y / unit]) };
}

const lengthOf = ([x, y]: Point): number => hypot(x, y);

const parameterOf = (definition: string, name: string): string | undefined =>
  new RegExp(`\\+${name}=(\\S+)`).exec(definition)?.[1];

/** The length of an EPSG unit, which the library gives out only as a factor for altitudes. */
function metresIn(unit: number | undefined): number | undefined {
  const { conversionParameters, errors } = toProj4({ VerticalUnitsGeoKey: unit });
  return unit === undefined || errors.verticalCsUnitsNotSupported !== undefined ? undefined : conversionParameters.z;
}

/**
 * Follows each step a short way from the map's middle, to see where it leads on the ground. That serves for any
 * projection: a Mercator, a polar one, or one whose axes run west and south.
 */
function measureProjection(inverse: Inverse, { steps, middle, width, height }: Placement, radius: number) {
  const toDegrees: Inverse = (point) => {
    try {
      return inverse(point) ?? [Number.NaN, Number.NaN];
    } catch {
      return [Number.NaN, Number.NaN];
    }
  };
  const [longitude, latitude] = toDegrees(middle);
  const reach = hypot(width * lengthOf(steps.column), height * lengthOf(steps.row)) / 2;
  const isAtPole = radius * radians(90 - Math.abs(latitude)) < NEAR_POLE * reach;
  const follow = ([x, y]: Point): Point => {
    const times = PROBE / hypot(x, y);
    const [toLongitude, toLatitude] = toDegrees([middle[0] + times * x, middle[1] + times * y]);
    const [from, to, turn] = [latitude, toLatitude, toLongitude - longitude].map(radians);
    // The step is measured on the plane that touches the planet at the middle, since longitudes jump at a pole.
    const east = (cos(to) * sin(turn) * radius) / times;
    const north = ((cos(from) * sin(to) - sin(from) * cos(to) * cos(turn)) * radius) / times;
    // Around a pole, north is every way, so the map keeps its own.
    const stretch = hypot(east, north) / hypot(x, y);
    return isAtPole ? [stretch * x, stretch * y] : [east, north];
  };
  const measured = { column: follow(steps.column), row: follow(steps.row) };
  if (![...measured.column, ...measured.row].every(Number.isFinite)) return undefined;

  const settled = (step: 'column' | 'row'): Point => {
    const distortion = lengthOf(measured[step]) / lengthOf(steps[step]);
    const correction = Math.abs(distortion - 1) < NEGLIGIBLE_DISTORTION ? distortion : 1;
    return [measured[step][0] / correction, measured[step][1] / correction];
  };
  return { steps: { column: settled('column'), row: settled('row') }, latitude };
}

function inverseOf(definition: string): Inverse {
  // A GeoTIFF gives the easting first, whatever its system says. Only axes that run south or west keep their order.
  const axes = parameterOf(definition, 'axis') ?? 'en';
  const [eastward, northward] = [axes.includes('w') ? -1 : 1, axes.includes('s') ? -1 : 1];
  const [first, second] = axes.startsWith('s') ? [1, 0] : [0, 1];
  // The keys call a cylinder's parallel of true scale `lat_1`, and proj4 knows it as `lat_ts`.
  const parallel = /\+proj=(merc|eqc|cea)\b/.test(definition) ? parameterOf(definition, 'lat_1') : undefined;
  const plain = `${definition.replace(/\+(axis|to_meter)=\S+/g, '')}${parallel ? ` +lat_ts=${parallel}` : ''}`;
  const geographic = plain.replace(/\+proj=\S+/, '+proj=longlat');
  return (point) => proj4(plain, geographic, [eastward * point[first], northward * point[second]]);
}

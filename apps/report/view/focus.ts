import { Box3, Group as Layer, Sphere, Vector3 } from 'three';
import { type Entry, type Findings, type Group, isGroup, type Pair } from '../findings.js';
import { formatMeasure, KIND_LABELS, STATUS_LABELS } from '../wording.js';
import { batchParts, instancedBatch } from './batches.js';
import { pairLayer, twinLayer } from './layers.js';
import type { Materials } from './materials.js';
import { findMeeting, frameMeeting, radiusOf } from './meeting.js';
import type { PlacedPart } from './model.js';

/** The share of the model that is framed about a resolved clash, whose parts may be gone. */
const RESOLVED_SHARE = 1 / 8;

/** What the view shows of the chosen pair or group, amid a ghost of the rest. */
export interface Focus {
  layer: Layer;
  /** The origin of the layer, in the world, and the place of the pin. */
  anchor: Vector3;
  /** Of the pin. Empty if there is none. */
  label: string;
  /** What the camera should frame. */
  frame: Sphere;
  /** Which of the two colours each part has. */
  sides: Map<number, 'a' | 'b'>;
  /** The pairs that have a dot. */
  dots: Pair[];
}

export interface Stage {
  findings: Findings;
  parts: PlacedPart[];
  materials: Materials;
  whole: Sphere;
}

/** The inner or else the smaller part first. */
function bySize({ a, b, kind }: Pair, parts: PlacedPart[]): [number, number] {
  return kind === 'inside' || radiusOf(parts[a].bounds) <= radiusOf(parts[b].bounds)
    ? [a, b]
    : [b, a];
}

function focusOnPair(pair: Pair, { findings, parts, materials }: Stage): Focus {
  const both = bySize(pair, parts);
  const meeting = findMeeting(
    pair,
    both.map((part) => parts[part]),
  );
  const [smaller, larger] = both.map((part) => instancedBatch(parts[part].mesh, [part]));
  const isMeasured = pair.kind === 'overlapping' || pair.kind === 'close';
  const label = (isMeasured && formatMeasure(pair, findings.json)) || KIND_LABELS[pair.kind];
  return {
    layer:
      pair.kind === 'duplicate'
        ? twinLayer(smaller, larger, materials)
        : pairLayer([smaller], [larger], meeting.lines, materials),
    anchor: meeting.anchor,
    label: meeting.complete ? label : `${label} (not all cuts are drawn)`,
    frame: frameMeeting(pair, meeting, parts[both[0]].bounds),
    sides: new Map([
      [pair.a, 'a'],
      [pair.b, 'b'],
    ]),
    dots: [],
  };
}

/** Each part is on the other side from the first that it clashes with. */
function focusOnGroup({ listed }: Group, { parts, materials }: Stage): Focus {
  const sides: Focus['sides'] = new Map();
  const places = new Box3();
  for (const pair of listed) {
    const [smaller, larger] = bySize(pair, parts);
    if (!sides.has(smaller)) sides.set(smaller, sides.get(larger) === 'a' ? 'b' : 'a');
    if (!sides.has(larger)) sides.set(larger, sides.get(smaller) === 'a' ? 'b' : 'a');
    places.expandByPoint(new Vector3(...pair.point));
  }
  const [solid, glass] = ['a', 'b'].map((side) =>
    batchParts(
      parts,
      [...sides.keys()].filter((part) => sides.get(part) === side),
    ),
  );
  const anchor = places.getCenter(new Vector3());
  const margin = radiusOf(parts[bySize(listed[0], parts)[0]].bounds);
  return {
    layer: pairLayer(solid, glass, new Float32Array(), materials),
    anchor,
    label: '',
    frame: new Sphere(anchor, radiusOf(places) + margin),
    sides,
    dots: listed,
  };
}

function focusOnResolved({ point }: Pair, { whole }: Stage): Focus {
  const anchor = new Vector3(...point);
  const frame = new Sphere(anchor, RESOLVED_SHARE * whole.radius);
  const label = STATUS_LABELS.resolved;
  return { layer: new Layer(), anchor, label, frame, sides: new Map(), dots: [] };
}

/** The caller discards the layer. */
export function focusOn(entry: Entry, stage: Stage): Focus {
  const focus = isGroup(entry)
    ? focusOnGroup(entry, stage)
    : (entry.status === 'resolved' ? focusOnResolved : focusOnPair)(entry, stage);
  focus.frame.radius ||= stage.whole.radius;
  return focus;
}

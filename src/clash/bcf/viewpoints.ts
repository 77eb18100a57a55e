import { mapPoint } from '../../math/affine.js';
import { midpoint } from '../../math/vec3.js';
import type { Vec3 } from '../../math/vectors.js';
import { cameraOn, FIELD_OF_VIEW } from './camera.js';
import { componentXml, ifcGuidOf, sidesOf } from './components.js';
import { guidOf } from './guid.js';
import { type Clash, subjectOf, type Topic } from './topics.js';
import type { BcfVersion } from './types.js';
import { element, leaf, type Xml } from './xml.js';

export interface Viewpoint {
  guid: string;
  /** In the topic's folder. */
  file: string;
  xml: Xml;
}

/** BCF asks that a viewpoint select no more than 1,000 components. */
const MOST_CLASHES = 500;

/** Orange and blue, as ARGB. The overlap is inside both parts, so they let some light through. */
const COLOURS = ['C0F28E2B', 'C02B7DE9'];

/** Grid lines that are this share of a step off the round numbers, where clashes often are. */
const GRID_OFFSET = 0.1234567;
const STEPS_PER_METRE = 100;

/** One, unless the topic has too many parts for that. */
export function viewpointsOf(topic: Topic, frame: Float64Array, version: BcfVersion): Viewpoint[] {
  const clashes = subjectOf(topic);
  return Array.from({ length: Math.ceil(clashes.length / MOST_CLASHES) }, (_, i) => {
    const shown = clashes.slice(i * MOST_CLASHES, (i + 1) * MOST_CLASHES);
    // A viewpoint may not change under its GUID, so one whose clashes do gets another.
    const places = shown.map((clash) => placeOf(clash, frame)).sort();
    const guid = guidOf([topic.key, ...places].join('\n'), 'viewpoint');
    const children = [componentsXml(shown, version), cameraXml(shown[0], frame, version)];
    return {
      guid,
      // BCF 2.1 wants one by this name.
      file: i === 0 ? 'viewpoint.bcfv' : `${guid}.bcfv`,
      xml: element('VisualizationInfo', children, { Guid: guid }),
    };
  });
}

/** By the box, because the point is one of many that are as deep, and may differ between runs. */
function placeOf({ key, box }: Clash, frame: Float64Array): string {
  if (!box) return key;
  const { x, y, z } = mapPoint(frame, midpoint(box.min, box.max));
  return [key, ...[x, y, z].map((at) => Math.floor(at * STEPS_PER_METRE + GRID_OFFSET))].join();
}

function componentsXml(clashes: readonly Clash[], version: BcfVersion): Xml {
  const sides = sidesOf(clashes);
  const parts = sides.flat();
  const components = parts.map(componentXml);
  // The rest of a building would be in the way. But a viewer that cannot find the parts would be empty.
  const isIsolated = parts.every(ifcGuidOf);
  const hints = element('ViewSetupHints', [], {
    SpacesVisible: false,
    SpaceBoundariesVisible: false,
    OpeningsVisible: false,
  });
  const colours = sides.map((side, i) => {
    const members = side.map(componentXml);
    const children = version === '2.1' ? members : [element('Components', members)];
    return side.length > 0 && element('Color', children, { Color: COLOURS[i] });
  });
  return element('Components', [
    version === '2.1' && hints,
    element('Selection', components),
    element(
      'Visibility',
      [version === '3.0' && hints, isIsolated && element('Exceptions', components)],
      { DefaultVisibility: !isIsolated },
    ),
    element('Coloring', colours),
  ]);
}

const vectorXml = (name: string, { x, y, z }: Vec3): Xml =>
  element(name, [leaf('X', x), leaf('Y', y), leaf('Z', z)]);

function cameraXml(clash: Clash, frame: Float64Array, version: BcfVersion): Xml {
  const { position, direction, up } = cameraOn(clash, frame);
  return element('PerspectiveCamera', [
    vectorXml('CameraViewPoint', position),
    vectorXml('CameraDirection', direction),
    vectorXml('CameraUpVector', up),
    leaf('FieldOfView', FIELD_OF_VIEW),
    // The view is as wide as it is high, which a viewer then fits in its window.
    version === '3.0' && leaf('AspectRatio', 1),
  ]);
}

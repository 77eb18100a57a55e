import { describe } from '../../math/errors.js';
import { Assembly } from '../assembly.js';
import type { ReadContext, Scene } from '../context.js';
import { Document } from './document.js';
import type { Element } from './element.js';
import { Nodes } from './nodes.js';

export function readCollada(bytes: Uint8Array, context: ReadContext): Scene {
  const document = new Document(bytes, context);
  const { root } = document;
  const nodes = new Nodes(document);
  const scene = sceneOf(document);
  const assembly = scene ? nodes.assemble(scene) : new Assembly();
  if (!scene) {
    for (const geometry of library(root, 'library_geometries', 'geometry')) {
      assembly.add(nodes.ofGeometry(geometry), context);
    }
  }
  if (assembly.mesh && scene) throw scene.error('has geometry outside any <node>.');
  return {
    parts: assembly.placeChildren(context),
    metersPerUnit: root.metersPerUnit,
    up: upOf(root, context),
  };
}

const library = (root: Element, name: string, tag: string): Element[] =>
  root.all(name).flatMap((each) => each.all(tag));

/** The scene that the file shows, or else its first. */
function sceneOf(document: Document): Element | undefined {
  const use = document.root.child('scene')?.child('instance_visual_scene');
  const scenes = library(document.root, 'library_visual_scenes', 'visual_scene');
  if (!use) return scenes[0];
  const { url = '' } = use.attributes;
  const scene = document.find('visual_scene', url);
  if (scene) return scene;
  if (scenes.length === 1 && url.startsWith('#')) return scenes[0];
  throw use.error(`refers to ${describe(url)}, which is no <visual_scene> of this file.`);
}

function upOf(root: Element, context: ReadContext): Scene['up'] {
  const axis = root.child('asset')?.child('up_axis')?.text.trim() || 'Y_UP';
  if (/^y_up$/i.test(axis)) return 'y';
  if (/^z_up$/i.test(axis)) return 'z';
  context.warn(`The up axis is ${describe(axis)}, and not y or z, so the model is never turned.`);
  return null;
}

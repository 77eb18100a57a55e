// Tells whether a geometry has changed since the last ray.
import type { Mesh, SkinnedMesh } from 'three';
import { type Attribute, versionOf } from '../geometry.js';

/** Remembers a list of values, to tell whether the next list differs. */
export class Stamp {
  private readonly values: unknown[] = [];
  private at = 0;
  private differs = false;

  note(value: unknown): void {
    if (!Object.is(this.values[this.at], value)) {
      this.values[this.at] = value;
      this.differs = true;
    }
    this.at++;
  }

  noteAll(values: ArrayLike<unknown>): void {
    for (let i = 0; i < values.length; i++) this.note(values[i]);
  }

  noteAttribute(attribute: Attribute | null | undefined): void {
    this.note(attribute);
    this.note(attribute && versionOf(attribute));
  }

  /** Ends the list. */
  hasChanged(): boolean {
    const changed = this.differs || this.at !== this.values.length;
    if (changed) this.values.length = this.at;
    this.at = 0;
    this.differs = false;
    return changed;
  }
}

/** As a Stamp of one attribute and a count, but quick enough for every ray. */
export class AttributeStamp {
  private attribute: Attribute | null = null;
  private version = 0;
  private count = 0;

  hasChanged(attribute: Attribute | null, count: number): boolean {
    const version = attribute ? versionOf(attribute) : 0;
    if (attribute === this.attribute && version === this.version && count === this.count)
      return false;
    this.attribute = attribute;
    this.version = version;
    this.count = count;
    return true;
  }
}

/** Whether anything differs by which a mesh's morphs and bones move its vertices. */
export function hasDeformationChanged(owner: Mesh, stamp: Stamp): boolean {
  const { geometry } = owner;
  stamp.note(geometry.morphTargetsRelative);
  stamp.noteAll(owner.morphTargetInfluences ?? []);
  for (const target of geometry.morphAttributes.position ?? []) stamp.noteAttribute(target);
  const skinned = owner as SkinnedMesh;
  if (skinned.isSkinnedMesh) {
    stamp.noteAttribute(geometry.attributes.skinIndex);
    stamp.noteAttribute(geometry.attributes.skinWeight);
    stamp.noteAll(skinned.bindMatrix.elements);
    stamp.noteAll(skinned.bindMatrixInverse.elements);
    for (const bone of skinned.skeleton.bones) stamp.noteAll(bone?.matrixWorld.elements ?? []);
    for (const { elements } of skinned.skeleton.boneInverses) stamp.noteAll(elements);
  }
  return stamp.hasChanged();
}

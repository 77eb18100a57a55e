import { IDENTITY, mapPoints } from '../../math/affine.js';
import { subtract, sumOfSizes, vertexAt } from '../../math/vec3.js';
import type { ReadContext } from '../context.js';
import { Peer, type PeerShell } from '../step/peer.js';
import { DEFLECTION, fitShells, refinableMesh, scaleFor } from '../step/tessellate.js';
import type { Shell, Triangle } from '../step/triangulation.js';
import type { ModelMesh } from '../types.js';
import { diagonalOf, unionOf } from './boxes.js';
import { placementOf } from './curves.js';
import { type IgesFace, readFace } from './faces.js';
import type { Entity, IgesFile } from './file.js';
import { TYPE } from './layouts.js';
import { nest, orient, type Oriented } from './orient.js';
import { writePeerFile } from './peer-file.js';
import { findQuilts } from './quilts.js';
import { sew } from './sew.js';
import type { Units } from './units.js';

/** Of a shape's size: a gap of the first is always closed, and one past the second never. */
const [SMALL_GAP, LARGE_GAP] = [1e-4, 2e-3];
/** In millimetres. Writers leave such gaps, whatever resolution they declare. */
const USUAL_GAP = 0.01;
/** Of a shape's size: triangles that are further from a surface were made from another reading of it. */
const MISREAD = 0.01;

/** An entity with faces, and the group that lists it. */
export interface Member {
  entity: Entity;
  group?: Entity;
}

export interface Solid {
  name: string;
  /** In millimetres. It may have no triangles. */
  mesh: ModelMesh;
  faces: number;
  lostFaces: number;
  /** Its place in the file. */
  id: number;
}

interface Skin extends Oriented {
  faces: IgesFace[];
  looseness: number;
}

/** Tessellates each solid alone and by its own size, so that no mesh depends on another part. */
export class SolidReader {
  private readonly peer: Peer;
  private triangles = 0;

  constructor(
    private readonly file: IgesFile,
    private readonly units: Units,
    private readonly context: ReadContext,
  ) {
    this.peer = new Peer(context, 'IGES');
  }

  /** A B-rep solid or shell. */
  async readBrep({ entity, group }: Member): Promise<Solid> {
    const { file } = this;
    const shells = entity.type === TYPE.solid ? file.members(entity) : [entity];
    const listed = new Set(shells.flatMap((shell) => file.members(shell)));
    const transform = placementOf(file, entity, IDENTITY);
    const faces = [...listed].map((face) => readFace(file, face, transform));
    const painted = faces.map((face) => face.entity);
    // The peer ignores a solid's own matrix.
    const bytes = writePeerFile(file, { ...entity, matrix: 0 }, painted, this.units);
    const given = await this.peer.tessellate(bytes, DEFLECTION, this.meanSideOf(faces));
    const skin = this.skinOf(joinShells(given, faces, this.units.unit, transform), faces, entity);
    const name = file.nameOf(entity) || (group && file.nameOf(group)) || entity.label;
    return { ...this.solidOf([skin]), name, id: entity.id };
  }

  /** The solids and the sheets that loose faces make up. */
  async readLoose(members: Member[]): Promise<Solid[]> {
    const { file } = this;
    const faces = members.map(({ entity, group }) => ({
      ...readFace(file, entity, IDENTITY),
      group,
    }));
    const skins: (Skin & { name: string })[] = [];
    for (const quilt of findQuilts(faces, (size) => this.gapFor(size))) {
      const size = this.meanSideOf(quilt);
      const given: PeerShell[] = [];
      // One at a time, as the peer drops the colour of a loose face that has been moved.
      for (const [source, { entity }] of quilt.entries()) {
        const bytes = writePeerFile(file, entity, [], this.units);
        for (const { positions, faces } of await this.peer.tessellate(bytes, DEFLECTION, size)) {
          given.push({ positions, faces: faces.map(({ triangles }) => ({ source, triangles })) });
        }
      }
      const skin = this.skinOf(
        joinShells(given, quilt, this.units.unit, IDENTITY),
        quilt,
        quilt[0].entity,
      );
      const name =
        shared(quilt.map(({ group }) => group && file.nameOf(group))) ||
        shared(quilt.map(({ entity }) => file.nameOf(entity))) ||
        shared(quilt.map(({ group }) => group?.label));
      skins.push({ ...skin, ...orient(skin.shell), name });
    }
    return nest(skins).map((solid) => {
      const [{ name, faces }] = solid;
      return { ...this.solidOf(solid), name, id: faces[0].id };
    });
  }

  private gapFor(size: number): number {
    const { resolution, unit } = this.units;
    const usual = Math.max(resolution, USUAL_GAP / unit, SMALL_GAP * size);
    return Math.min(usual, LARGE_GAP * size);
  }

  /** In millimetres. Zero if the faces have no edges. */
  private meanSideOf(faces: IgesFace[]): number {
    const box = unionOf(faces.map((face) => face.box));
    return diagonalOf(box) && (this.units.unit * sumOfSizes(subtract(box.high, box.low))) / 3;
  }

  private skinOf(joined: Shell, faces: IgesFace[], { id }: Entity): Skin {
    const size = diagonalOf(unionOf(faces.map((face) => face.box)));
    if (!joined.positions.every(Number.isFinite)) {
      const problem = 'the shape has coordinates that are not finite. Repair the model.';
      throw this.context.error(problem, `entity ${id}`);
    }
    this.context.checkTriangles((this.triangles += joined.triangles.length), `entity ${id}`);
    if (size > 0) forgetMisreadSurfaces(joined, MISREAD * size);
    return { ...sew(joined, this.gapFor(size)), faces, wasOutward: true };
  }

  private solidOf(skins: Skin[]): Pick<Solid, 'mesh' | 'faces' | 'lostFaces'> {
    const shells = skins.map(({ shell }) => shell);
    const looseness = skins.reduce((most, skin) => Math.max(most, skin.looseness), 0);
    const scale = scaleFor(shells, this.units.unit, looseness);
    const faces = skins.flatMap((skin) => skin.faces);
    const made = new Set(shells.flatMap(({ triangles }) => triangles.map(({ face }) => face)));
    return {
      mesh: refinableMesh(fitShells(shells, scale), scale),
      faces: faces.length,
      lostFaces: Math.max(faces.length - made.size, 0),
    };
  }
}

/** The name that all have, or else an empty one. */
const shared = (names: (string | undefined)[]): string =>
  (names.every((name) => name === names[0]) && names[0]) || '';

/** In the file's units, and then moved. */
function joinShells(
  given: PeerShell[],
  faces: IgesFace[],
  unit: number,
  move: Float64Array,
): Shell {
  const positions: number[] = [];
  const triangles: Triangle[] = [];
  for (const shell of given) {
    const first = positions.length / 3;
    const own = Float64Array.from(shell.positions, (value) => value / unit);
    for (const value of mapPoints(move, own)) positions.push(value);
    for (const { source, triangles: indices } of shell.faces) {
      // A face that has lost its number cannot be measured.
      const face = faces[source ?? NaN] ?? { id: 0, surface: null, edges: [], rim: [] };
      for (let i = 0; i < indices.length; i += 3) {
        triangles.push({ corners: [0, 1, 2].map((k) => first + indices[i + k]), face });
      }
    }
  }
  return { positions, triangles };
}

/** Such a face then has an estimated error, and is not drawn to the wrong surface by refining. */
function forgetMisreadSurfaces({ positions, triangles }: Shell, limit: number): void {
  for (const { face, corners } of triangles) {
    if (!face?.surface) continue;
    if (!(face.surface.distance(vertexAt(positions, corners[0]), limit) <= limit))
      face.surface = null;
  }
}

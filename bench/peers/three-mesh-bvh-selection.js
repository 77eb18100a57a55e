// Selection written on `shapecast`, which is how three-mesh-bvh offers it. Nothing is allocated, whole
// ranges are taken at once, and each level of a lasso's search passes on only the edges that matter.
import { Triangle } from 'three';
import { CONTAINED, INTERSECTED, NOT_INTERSECTED } from 'three-mesh-bvh';

/** @import { Box3 } from 'three' */
/** @import { MeshBVH } from 'three-mesh-bvh' */

/**
 * @typedef {object} Tests
 * @property {(box: Box3, depth: number) => number} bounds
 * @property {(a: number, b: number, c: number, depth: number) => boolean} triangle Takes offsets into
 *   the positions. A depth of -1 is for brute force.
 */

/**
 * @param {Float32Array} p
 * @param {Box3} region
 * @returns {Tests}
 */
export function boxTests(p, region) {
  const { min, max } = region;
  const triangle = new Triangle();
  /** @param {number} v */
  const sidesOf = (v) =>
    (p[v] < min.x ? 1 : p[v] > max.x ? 2 : 0) |
    (p[v + 1] < min.y ? 4 : p[v + 1] > max.y ? 8 : 0) |
    (p[v + 2] < min.z ? 16 : p[v + 2] > max.z ? 32 : 0);
  return {
    bounds(box) {
      if (!region.intersectsBox(box)) return NOT_INTERSECTED;
      return region.containsBox(box) ? CONTAINED : INTERSECTED;
    },
    triangle(a, b, c) {
      const s = sidesOf(a);
      if (s === 0) return true;
      const t = sidesOf(b);
      const u = sidesOf(c);
      if (t === 0 || u === 0) return true;
      if ((s & t & u) !== 0) return false;
      triangle.a.fromArray(p, a);
      triangle.b.fromArray(p, b);
      triangle.c.fromArray(p, c);
      return region.intersectsTriangle(triangle);
    },
  };
}

const MOST_DEPTH = 64;

/**
 * The mesh must be between the near and far planes, which this does not clip by.
 * @param {Float32Array} p
 * @param {number[]} m From the mesh to clip space.
 * @param {number[]} polygon
 * @returns {Tests}
 */
export function lassoTests(p, m, polygon) {
  const count = polygon.length / 2;
  const outline = Float64Array.from([...polygon, polygon[0], polygon[1]]);
  // For each depth from -1, the edges that are level with the box and not to its left.
  const lists = new Int32Array(MOST_DEPTH * count).map((_, i) => 2 * (i % count));
  const ends = new Int32Array(MOST_DEPTH).map((_, level) => (level + 1) * count);
  const seen = new Float64Array(16);
  const rectangle = new Float64Array(4);

  /** @type {(at: number, x: number, y: number, z: number) => void} */
  const project = (at, x, y, z) => {
    const perW = 1 / (m[3] * x + m[7] * y + m[11] * z + m[15]);
    seen[at] = (m[0] * x + m[4] * y + m[8] * z + m[12]) * perW;
    seen[at + 1] = (m[1] * x + m[5] * y + m[9] * z + m[13]) * perW;
  };
  /** @param {number} end */
  const bound = (end) => {
    rectangle[0] = rectangle[2] = seen[0];
    rectangle[1] = rectangle[3] = seen[1];
    for (let i = 2; i < end; i += 2) {
      if (seen[i] < rectangle[0]) rectangle[0] = seen[i];
      if (seen[i] > rectangle[2]) rectangle[2] = seen[i];
      if (seen[i + 1] < rectangle[1]) rectangle[1] = seen[i + 1];
      if (seen[i + 1] > rectangle[3]) rectangle[3] = seen[i + 1];
    }
  };
  /** @param {number} e */
  const matters = (e) =>
    (outline[e] >= rectangle[0] || outline[e + 2] >= rectangle[0]) &&
    (outline[e + 1] >= rectangle[1] || outline[e + 3] >= rectangle[1]) &&
    (outline[e + 1] <= rectangle[3] || outline[e + 3] <= rectangle[3]);
  /** @param {number} e */
  const reaches = (e) => outline[e] <= rectangle[2] || outline[e + 2] <= rectangle[2];
  /** @type {(line: Float64Array, from: number, to: number, points: Float64Array, at: number) => boolean} */
  const isLeft = (line, from, to, points, at) =>
    (line[to] - line[from]) * (points[at + 1] - line[from + 1]) >
    (line[to + 1] - line[from + 1]) * (points[at] - line[from]);
  /** @param {number} level */
  const holdsFirst = (level) => {
    let isInside = false;
    for (let i = level * count; i < ends[level]; i++) {
      const e = lists[i];
      const rises = outline[e + 3] > seen[1];
      if (rises !== outline[e + 1] > seen[1] && isLeft(outline, e, e + 2, seen, 0) === rises)
        isInside = !isInside;
    }
    return isInside;
  };
  /** @type {(e: number, from: number, to: number) => boolean} */
  const crosses = (e, from, to) =>
    isLeft(outline, e, e + 2, seen, from) !== isLeft(outline, e, e + 2, seen, to) &&
    isLeft(seen, from, to, outline, e) !== isLeft(seen, from, to, outline, e + 2);

  return {
    bounds({ min, max }, depth) {
      for (let i = 0; i < 8; i++)
        project(2 * i, i & 1 ? max.x : min.x, i & 2 ? max.y : min.y, i & 4 ? max.z : min.z);
      bound(16);
      let end = (depth + 1) * count;
      let isCrossed = false;
      for (let i = depth * count; i < ends[depth]; i++) {
        if (!matters(lists[i])) continue;
        lists[end++] = lists[i];
        isCrossed ||= reaches(lists[i]);
      }
      ends[depth + 1] = end;
      if (isCrossed) return INTERSECTED;
      return holdsFirst(depth + 1) ? CONTAINED : NOT_INTERSECTED;
    },
    triangle(a, b, c, depth) {
      project(0, p[a], p[a + 1], p[a + 2]);
      if (holdsFirst(depth + 1)) return true;
      project(2, p[b], p[b + 1], p[b + 2]);
      project(4, p[c], p[c + 1], p[c + 2]);
      bound(6);
      for (let i = (depth + 1) * count; i < ends[depth + 1]; i++) {
        const e = lists[i];
        if (!matters(e) || !reaches(e)) continue;
        if (crosses(e, 0, 2) || crosses(e, 2, 4) || crosses(e, 4, 0)) return true;
      }
      return false;
    },
  };
}

/**
 * Writes the triangles' places in the tree's own index, and returns how many there are.
 * @param {MeshBVH} tree
 * @param {Tests} tests
 * @param {Uint32Array} out
 */
export function selectByShapecast(tree, tests, out) {
  const index = tree.geometry.index?.array ?? [];
  let count = 0;
  tree.shapecast({
    intersectsBounds: (box, _isLeaf, _score, depth) => tests.bounds(box, depth),
    intersectsRange(first, length, isContained, depth) {
      let at = count;
      if (isContained) for (let t = first; t < first + length; t++) out[at++] = t;
      else {
        for (let t = first; t < first + length; t++) {
          if (tests.triangle(3 * index[3 * t], 3 * index[3 * t + 1], 3 * index[3 * t + 2], depth))
            out[at++] = t;
        }
      }
      count = at;
      return false;
    },
  });
  return count;
}

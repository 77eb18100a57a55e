import { add4, max4, min4, narrow } from '../../math/simd';
import { Vec3 } from '../../math/vec3';
import { Static, Structs } from '../../memory/pointers';
import { Mesh } from '../mesh';

/** Makes an id read as an ordinary float32, since arithmetic on denormals is slow. */
const ID_TAG = 1 << 30;

const corner = Static.of<Vec3>();

/** A triangle's box in tree space, while it is sorted into a tree. 32 bytes. */
@unmanaged
export class Item {
  /** x, y, z and the id. */
  low: v128;
  high: v128;

  get id(): i32 {
    return i32x4.extract_lane(this.low, 3) ^ ID_TAG;
  }

  set id(id: i32) {
    this.low = i32x4.replace_lane(this.low, 3, id | ID_TAG);
  }

  /** Twice the centre, which sorts the same. */
  get middle(): v128 {
    return add4(this.low, this.high);
  }

  swap(other: Item): void {
    const low = this.low;
    const high = this.high;
    this.low = other.low;
    this.high = other.high;
    other.low = low;
    other.high = high;
  }
}

export function writeItems(items: Structs<Item>, mesh: Mesh): void {
  for (let triangle = 0; triangle < mesh.triangleCount; triangle++) {
    const a = narrow(mesh.toTreeSpace(corner, mesh.corner(triangle, 0)));
    const b = narrow(mesh.toTreeSpace(corner, mesh.corner(triangle, 1)));
    const c = narrow(mesh.toTreeSpace(corner, mesh.corner(triangle, 2)));
    const item = items.at(triangle);
    item.low = min4(min4(a, b), c);
    item.high = max4(max4(a, b), c);
    item.id = triangle;
  }
}

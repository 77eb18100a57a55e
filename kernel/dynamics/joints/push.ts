import { Layout } from './layout';

/** A motor along the axis that holds nothing, and never brakes. It lasts for one step. */
export function layOutPush(layout: Layout): void {
  layout.drive(layout.along(layout.onA.column(0)), layout.mass);
}

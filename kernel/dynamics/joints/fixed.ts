import { Layout } from './layout';

export function layOutFixed(layout: Layout): void {
  layout.holdAnchors();
  layout.holdRotation();
}

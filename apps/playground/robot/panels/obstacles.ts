import { byId, element } from '../../../shared/dom.js';
import { OBSTACLE_KINDS } from '../rules/obstacles.js';
import type { Workcell } from '../rules/workcell.js';
import type { Display, Store } from '../store.js';

/** Adds, selects, places and removes obstacles. */
export class ObstaclePanel implements Display {
  private readonly list = byId<HTMLSelectElement>('obstacle');
  private readonly remove = byId<HTMLButtonElement>('remove');
  private readonly fields = [...byId('place').querySelectorAll('input')];

  constructor(store: Store) {
    for (const kind of OBSTACLE_KINDS) {
      const button = element('button', '', `Add ${kind}`);
      button.addEventListener('click', () => store.change((cell) => cell.addObstacle(kind)));
      byId('additions').append(button);
    }
    this.list.addEventListener('change', () =>
      store.change(
        ({ obstacles }) => (obstacles.selected = obstacles.all[this.list.selectedIndex]),
      ),
    );
    this.remove.addEventListener('click', () =>
      store.change(({ obstacles }) => obstacles.selected && obstacles.remove(obstacles.selected)),
    );
    this.fields.forEach((field, axis) => {
      const place = ({ obstacles }: Workcell): void => {
        const { selected } = obstacles;
        if (!selected || !Number.isFinite(field.valueAsNumber)) return;
        obstacles.move(selected, selected.position.clone().setComponent(axis, field.valueAsNumber));
      };
      field.addEventListener('input', () => store.change(place));
      field.addEventListener('blur', () => this.show(store.cell));
    });
  }

  show({ obstacles: { all, selected } }: Workcell): void {
    const { list, remove, fields } = this;
    const names = all.map(({ collider }) => collider.data);
    if (names.join() !== [...list.options].map(({ text }) => text).join()) {
      list.replaceChildren(...names.map((name) => new Option(name)));
    }
    list.value = selected?.collider.data ?? '';
    for (const control of [list, remove, ...fields]) control.disabled = !selected;
    fields.forEach((field, axis) => {
      // What is being typed is left alone.
      if (field === document.activeElement) return;
      field.value = selected ? String(Number(selected.position.getComponent(axis).toFixed(3))) : '';
    });
  }
}

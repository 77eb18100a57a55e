// IGES files whose true shapes are known in closed form.
const columns = (fields) => fields.map((field) => String(field).padStart(8)).join('');
const hollerith = (value) =>
  typeof value === 'string' ? `${value.length}H${value}` : (value ?? '');
const HALF = Math.SQRT1_2;

function wrapped(values, width) {
  const lines = [''];
  for (const [i, value] of values.entries()) {
    const field =
      `${hollerith(value)}`.replace(/(\d)e/, '$1E') + (i < values.length - 1 ? ',' : ';');
    if (lines.at(-1).length + field.length > width) lines.push('');
    lines[lines.length - 1] += field;
  }
  return lines.map((line) => line.padEnd(width));
}

/** `write` is given functions that each add an entity, or several, and return pointers. */
export function igesText(write, { unit = [2, 'MM'], scale = 1 } = {}) {
  const [D, P] = [[], []];
  const add = (type, values, { form = 0, matrix = 0, name, status = '00000000' } = {}) => {
    const extras = name ? [0, 1, add(406, [1, name], { form: 15 })] : [];
    const lines = wrapped([type, ...values, ...extras], 64);
    const id = D.length + 1;
    D.push(columns([type, P.length + 1, 0, 0, 0, 0, matrix, 0, status]));
    D.push(columns([type, 0, 0, lines.length, form, '', '', '', 0]));
    P.push(...lines.map((line) => line + columns([id])));
    return id;
  };
  write(shapes(add));
  const globals = [',', ';', 'a', 'a.igs', 'test', '1', 32, 38, 6, 308, 15, 'a', scale, ...unit];
  const G = wrapped([...globals, 1, 1, '20250101.000000', 1e-8, 1000, null, null, 11, 0], 72);
  const sections = { S: [''], G, D, P };
  const numbered = (letter, number) => letter + String(number).padStart(7);
  const T = [
    Object.entries(sections)
      .map(([letter, { length }]) => numbered(letter, length))
      .join(''),
  ];
  return Object.entries({ ...sections, T })
    .flatMap(([letter, lines]) =>
      lines.map((line, i) => `${line.padEnd(72)}${numbered(letter, i + 1)}\n`),
    )
    .join('');
}

function shapes(add) {
  const line = (from, to) => add(110, [...from, ...to]);
  /** A turn about z, and then a move. */
  const matrix = ([x, y, z], angle = 0) => {
    const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
    return add(124, [cos, -sin, 0, x, sin, cos, 0, y, 0, 0, 1, z]);
  };
  const quad = (corners, options) =>
    add(
      128,
      [
        1,
        1,
        1,
        1,
        0,
        0,
        1,
        0,
        0,
        0,
        0,
        1,
        1,
        0,
        0,
        1,
        1,
        1,
        1,
        1,
        1,
        ...corners.flat(),
        0,
        1,
        0,
        1,
      ],
      options,
    );
  /** Six untrimmed faces, of which opposite ones point the same way. */
  const box = (low, size, options) =>
    [0, 1, 2].flatMap((axis) =>
      [0, 1].map((side) => {
        const corner = (k) =>
          low.map((at, i) => at + size * [side, k & 1, k >> 1][(i - axis + 3) % 3]);
        return quad([0, 1, 2, 3].map(corner), options);
      }),
    );
  const circle = (radius, z, start = 0) => {
    const end = [radius * Math.cos(start), radius * Math.sin(start)];
    return add(100, [z, 0, 0, ...end, ...end]);
  };
  /** The part of the plane at `z` that is within the first curve and outside the others. */
  const cap = (z, [outer, ...inner], options) => {
    const plane = quad([0, 1, 2, 3].map((k) => [k & 1 ? 99 : -99, k & 2 ? 99 : -99, z]));
    const on = (curve) => add(142, [0, plane, 0, curve, 2]);
    return add(144, [plane, 1, inner.length, on(outer), ...inner.map(on)], options);
  };
  const revolved = (curve, options) =>
    add(120, [line([0, 0, 0], [0, 0, 1]), curve, 0, 2 * Math.PI], options);
  const walls = {
    revolution: (r, height, options) => revolved(line([r, 0, 0], [r, 0, height]), options),
    tabulated: (r, height, options) => add(122, [circle(r, 0), r, 0, height], options),
    ruled: (r, height, options) =>
      add(118, [circle(r, 0), circle(r, height), 0, 0], { ...options, form: 1 }),
    'b-spline': (r, height, options) => {
      const ring = [0, 1, 2, 3, 4, 5, 6, 7, 8].map((i) => [(i * Math.PI) / 4, i % 2 ? HALF : 1]);
      const points = [0, height].flatMap((z) =>
        ring.flatMap(([angle, w]) => [(r * Math.cos(angle)) / w, (r * Math.sin(angle)) / w, z]),
      );
      const weights = [...ring, ...ring].map(([, weight]) => weight);
      const knots = [0, 0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 4, 0, 0, 1, 1];
      return add(
        128,
        [8, 1, 2, 1, 1, 0, 0, 0, 0, ...knots, ...weights, ...points, 0, 4, 0, 1],
        options,
      );
    },
  };
  /** About z, from 0 to `height`. Its caps start elsewhere than its walls, so they share no vertex. */
  const tube = (radii, height, wall = 'revolution', options) => [
    ...radii.map((r) => walls[wall](r, height, options)),
    ...[0, height].map((z) =>
      cap(
        z,
        radii.map((r) => circle(r, z, 0.3 + z)),
        options,
      ),
    ),
  ];
  /** A B-rep tetrahedron. */
  const solid = (corner, size, options) => {
    const at = [-1, 0, 1, 2].map((axis) => corner.map((x, i) => x + (i === axis ? size : 0)));
    const vertices = add(502, [4, ...at.flat()], { form: 1 });
    const pairs = ['01', '02', '03', '12', '13', '23'];
    const records = pairs.flatMap(([a, b]) => [
      line(at[a], at[b]),
      vertices,
      +a + 1,
      vertices,
      +b + 1,
    ]);
    const edges = add(504, [6, ...records], { form: 1 });
    const faces = ['021', '013', '032', '123'].map(([a, b, c]) => {
      const uses = [a + b, b + c, c + a].flatMap(([p, q]) => [
        0,
        edges,
        pairs.indexOf(p < q ? p + q : q + p) + 1,
        +(p < q),
        0,
      ]);
      const plane = quad([at[a], at[b], at[c], at[b].map((x, i) => x + at[c][i] - at[a][i])]);
      return add(510, [plane, 1, 1, add(508, [3, ...uses], { form: 1 })], { form: 1 });
    });
    return add(
      186,
      [add(514, [4, ...faces.flatMap((face) => [face, 1])], { form: 1 }), 1, 0],
      options,
    );
  };
  const group = (members, name) => add(402, [members.length, ...members], { form: 7, name });
  const subfigure = (name, members) => add(308, [0, name, members.length, ...members]);
  const instance = (definition, at = [0, 0, 0], scale = 1, options) =>
    add(408, [definition, ...at, scale], options);
  return { add, line, matrix, quad, box, cap, revolved, tube, solid, group, subfigure, instance };
}

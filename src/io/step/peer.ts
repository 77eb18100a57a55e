import type { ExchangeFile } from '../cad/exchange-file.js';
import { guarded, startPeer } from '../cad/peers.js';
import type { ReadContext } from '../context.js';
import type { Bodies } from './bodies.js';
import type { Representation } from './representations.js';

/** What occt-import-js returns for a solid or a shell. */
interface PeerMesh {
  attributes: { position: { array: number[] } };
  index: { array: number[] };
  brep_faces: { first: number; last: number; color: number[] | null }[];
}
type Occt = Record<
  'ReadStepFile' | 'ReadIgesFile',
  (bytes: Uint8Array, options: object) => { meshes?: PeerMesh[] }
>;
type CreateOcct = (options: object) => Promise<Occt>;

export interface PeerShell {
  /** In millimetres. */
  positions: number[];
  /** `source` is the number that a face was painted with. It is absent for one that was not. */
  faces: { source: number | undefined; triangles: Uint32Array }[];
}

/** Steps of each channel. Open CASCADE takes colours within 0.01 of each other to be the same. */
const SHADES = 64;
/** In radians. This alone divides a hole that is small for its part. */
const ANGULAR_DEFLECTION = 0.5;

/**
 * Writes files of one representation each. The peer reorders, splits and drops faces without saying
 * so, but it keeps their colours. So each curved face is painted with its own number.
 */
export class PeerFiles {
  private readonly styles: string[] = [];
  private readonly definition: string;

  constructor(private readonly file: ExchangeFile) {
    const application = this.add("APPLICATION_CONTEXT('')");
    const discipline = this.add(`PRODUCT_CONTEXT('',${application},'mechanical')`);
    const product = this.add(`PRODUCT('part','part','',(${discipline}))`);
    const formation = this.add(`PRODUCT_DEFINITION_FORMATION('','',${product})`);
    const stage = this.add(`PRODUCT_DEFINITION_CONTEXT('part definition',${application},'design')`);
    const definition = this.add(`PRODUCT_DEFINITION('','',${formation},${stage})`);
    this.definition = this.add(`PRODUCT_DEFINITION_SHAPE('','',${definition})`);
  }

  write({ context }: Representation, { items, curved }: Bodies): Uint8Array {
    const { file } = this;
    const units = context === undefined ? '$' : `#${context}`;
    const list = items.map((id) => `#${id}`).join();
    const shape = this.add(`SHAPE_REPRESENTATION('',(${list}),${units})`);
    const roots = [file.add(`SHAPE_DEFINITION_REPRESENTATION(${this.definition},${shape})`)];
    const painted = curved
      .map(({ id }, i) => this.add(`STYLED_ITEM('',(${this.styleOf(i)}),#${id})`))
      .join();
    if (painted) {
      roots.push(
        file.add(
          `MECHANICAL_DESIGN_GEOMETRIC_PRESENTATION_REPRESENTATION('',(${painted}),${units})`,
        ),
      );
    }
    return file.forPeer(roots);
  }

  private styleOf(number: number): string {
    const channels = colourOf(number).map((channel) => channel.toFixed(6));
    return (this.styles[number] ??= [
      "FILL_AREA_STYLE_COLOUR('',@)",
      "FILL_AREA_STYLE('',(@))",
      'SURFACE_STYLE_FILL_AREA(@)',
      "SURFACE_SIDE_STYLE('',(@))",
      'SURFACE_STYLE_USAGE(.BOTH.,@)',
      'PRESENTATION_STYLE_ASSIGNMENT((@))',
    ].reduce(
      (inner, outer) => this.add(outer.replace('@', inner)),
      this.add(`COLOUR_RGB('',${channels.join()})`),
    ));
  }

  private add(statement: string): string {
    return `#${this.file.add(statement)}`;
  }
}

/** The peer reads colours as sRGB, and returns them as linear. */
const toSrgb = (linear: number): number => Math.max(1.055 * linear ** (1 / 2.4) - 0.055, 0);

/** The red, green and blue that stand for a face's number. */
export const colourOf = (number: number): number[] =>
  [1, SHADES, SHADES ** 2].map((place) => toSrgb((Math.floor(number / place) % SHADES) / SHADES));

const numberIn = (colour: number[]): number =>
  colour.reduceRight((sum, channel) => sum * SHADES + Math.round(channel * SHADES), 0);

/** One instance of the peer, which serves all of a file's shapes. */
export class Peer {
  private instance: Promise<Occt> | undefined;

  constructor(
    private readonly context: ReadContext,
    private readonly format: 'STEP' | 'IGES',
  ) {}

  private start(): Promise<Occt> {
    return (this.instance ??= startPeer(
      'step',
      this.context,
      (module: CreateOcct | { default: CreateOcct }, locateFile) => {
        const create = 'default' in module ? module.default : module;
        const ignore = (): void => {};
        return create({ locateFile, print: ignore, printErr: ignore });
      },
      this.format,
    ));
  }

  /**
   * `deflection` is a share of `size`, in millimetres, or if that is zero, of the mean side of the
   * shape's box. The peer may miss it.
   */
  async tessellate(bytes: Uint8Array, deflection: number, size = 0): Promise<PeerShell[]> {
    const occt = await this.start();
    const options = {
      linearUnit: 'millimeter',
      linearDeflectionType: size ? 'absolute_value' : 'bounding_box_ratio',
      linearDeflection: deflection * (size || 1),
      angularDeflection: ANGULAR_DEFLECTION,
    };
    const read = this.format === 'STEP' ? 'ReadStepFile' : 'ReadIgesFile';
    const { meshes = [] } = guarded('step', this.context, () => occt[read](bytes, options));
    return meshes.map(shellOf);
  }
}

function shellOf({ attributes, index, brep_faces: faces }: PeerMesh): PeerShell {
  const indices = new Uint32Array(index.array);
  return {
    positions: attributes.position.array,
    faces: faces.map(({ first, last, color }) => ({
      source: color ? numberIn(color) : undefined,
      triangles: indices.subarray(3 * first, 3 * (last + 1)),
    })),
  };
}

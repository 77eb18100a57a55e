import type * as WebIfc from 'web-ifc';

const RELEASES = ['IFC4X3', 'IFC4', 'IFC2X3'] as const;

/** An entity's class, as its schema spells it. */
export interface IfcClass {
  type: string;
  /** Nearest first. Empty for a class that no schema has. */
  supertypes: readonly string[];
}

/** The schemas' classes. web-ifc has a JavaScript class for each, which extends that of its supertype. */
export class Classes {
  /** The file's own first. A draft of one release may use the classes of another. */
  private readonly schemas: object[];
  private readonly known = new Map<string, IfcClass>();

  constructor(module: typeof WebIfc, release: string) {
    const own = RELEASES.find((name) => name === release) ?? 'IFC2X3';
    this.schemas = [...new Set([own, ...RELEASES])].map((name) => module[name]);
  }

  /** Of a type in upper case, such as "IFCWALL". */
  of(type: string): IfcClass {
    const found = this.known.get(type) ?? this.find(type);
    this.known.set(type, found);
    return found;
  }

  /** Whether a type is one of these classes, or derives from one. */
  is(type: string | undefined, ...names: string[]): boolean {
    if (type === undefined) return false;
    const own = this.of(type);
    return names.some((name) => name === own.type || own.supertypes.includes(name));
  }

  private find(type: string): IfcClass {
    for (const schema of this.schemas) {
      // By their keys, since a minifier renames the classes themselves.
      const members: [string, unknown][] = Object.entries(schema);
      const [spelling, own] = members.find(([name]) => name.toUpperCase() === type) ?? [];
      if (!spelling) continue;
      const names = new Map(members.map(([name, member]) => [member, name]));
      const supertypes: string[] = [];
      for (let at = baseOf(own), name; (name = names.get(at)); at = baseOf(at))
        supertypes.push(name);
      return { type: spelling, supertypes: Object.freeze(supertypes) };
    }
    return { type, supertypes: [] };
  }
}

const baseOf = (derived: unknown): unknown => Object.getPrototypeOf(derived);

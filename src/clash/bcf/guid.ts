// Trackers know a topic by its GUID, so what this file computes must never change.

const FNV_OFFSET = 0x6c62272e07bb014262b821756295c58dn;
const FNV_PRIME = 0x1000000000000000000013bn;

/** A UUID of version 8, from the 128-bit FNV-1a hash of a name. */
export function guidOf(name: string, kind: 'topic' | 'viewpoint' | 'comment'): string {
  let hash = FNV_OFFSET;
  // The fixed ending carries a change in the name's last letter into every digit.
  for (const byte of new TextEncoder().encode(`${name}\nsolidhit ${kind}`)) {
    hash = BigInt.asUintN(128, (hash ^ BigInt(byte)) * FNV_PRIME);
  }
  return hash
    .toString(16)
    .padStart(32, '0')
    .replace(/(.{8})(.{4}).(.{3}).(.{3})/, '$1-$2-8$3-8$4-');
}

export const topicGuidOf = ({ key }: { key: string }): string => guidOf(key, 'topic');

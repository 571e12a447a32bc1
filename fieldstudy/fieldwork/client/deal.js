// Deals this phone's pack among its people. packs.py does the same for paper, and says why it overlaps as planned.

/** The items of whoever comes at `place`, from 0. @param {Plan} plan @param {number} place */
export function handAt({ shared, pack, each, overlap }, place) {
  const own = Math.max(each - shared.length, 0);
  const start = Math.floor((place * own) / overlap);
  const hand = Array.from({ length: Math.min(own, pack.length) }, (_, step) => pack[(start + step) % pack.length]);
  return hand.concat(shared);
}

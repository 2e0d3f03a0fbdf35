// Counts made-up words. With -O nearly all of its cost is inlined from the standard library.
use std::collections::BTreeMap;

fn word(seed: u32) -> u32 {
    seed.wrapping_mul(2654435761) >> 22
}

#[inline(never)]
fn count(n: u32) -> u32 {
    let mut seen: BTreeMap<u32, u32> = BTreeMap::new();
    for i in 0..n {
        *seen.entry(word(i)).or_insert(0) += 1; /* the hot line */
    }
    let mut counts: Vec<u32> = seen.iter().map(|(word, count)| word * count % 97).collect();
    counts.sort();
    counts[counts.len() / 2]
}

fn main() {
    println!("{}", count(5000 + std::env::args().count() as u32));
}

//! Solves "how many times is each part in this sum?" by Gaussian elimination, modulo a prime.

use crate::profile::mix;

const PRIME: u64 = (1 << 31) - 1;
/// Each counter's equation is added into this many rows, so few rows keep the rank of them all.
const ROWS_PER_COUNTER: u64 = 4;

pub(super) struct Solution {
    /// For each part. It is 0 for one that is a combination of earlier parts.
    pub times: Vec<u64>,
    pub is_unique: bool,
}

fn row_count(parts: usize) -> usize {
    2 * parts + 16
}

/// About how many steps [`solve`] takes, beyond reading the counters.
pub(super) fn steps(parts: usize) -> usize {
    (parts.saturating_mul(parts) / 2).saturating_mul(row_count(parts))
}

/// The parts list their counts by position in `sum`. `None` if no combination of them is the sum.
pub(super) fn solve(parts: &[&[(usize, u64)]], sum: &[u64]) -> Option<Solution> {
    let width = parts.len();
    let mut rows = vec![vec![0; width + 1]; row_count(width)];
    for (column, part) in parts.iter().enumerate() {
        add_column(&mut rows, column, part.iter().copied());
    }
    add_column(&mut rows, width, sum.iter().copied().enumerate());

    let mut pivots = Vec::new();
    for column in 0..width {
        let rest = &mut rows[pivots.len()..];
        let Some(at) = rest.iter().position(|row| row[column] != 0) else {
            continue;
        };
        rest.swap(0, at);
        let (pivot, below) = rest.split_first_mut()?;
        let scale = inverse(pivot[column]);
        pivot.iter_mut().for_each(|it| *it = *it * scale % PRIME);
        for row in below.iter_mut().filter(|row| row[column] != 0) {
            let factor = PRIME - row[column];
            for (value, term) in row[column..].iter_mut().zip(&pivot[column..]) {
                *value = (*value + factor * term) % PRIME;
            }
        }
        pivots.push(column);
    }
    if rows[pivots.len()..].iter().any(|row| row[width] != 0) {
        return None;
    }
    let mut times = vec![0; width];
    for (row, &column) in rows.iter().zip(&pivots).rev() {
        let known = (column + 1..width).map(|it| row[it] * times[it] % PRIME);
        times[column] = (row[width] + PRIME - known.sum::<u64>() % PRIME) % PRIME;
    }
    Some(Solution {
        times,
        is_unique: pivots.len() == width,
    })
}

fn add_column(rows: &mut [Vec<u64>], column: usize, counts: impl Iterator<Item = (usize, u64)>) {
    let height = rows.len() as u64;
    for (position, count) in counts {
        for copy in 0..ROWS_PER_COUNTER {
            let random = mix(position as u64, copy);
            let value = &mut rows[(random % height) as usize][column];
            *value = (*value + (random >> 33) * (count % PRIME)) % PRIME;
        }
    }
}

/// By Fermat's little theorem.
fn inverse(value: u64) -> u64 {
    (0..31).rev().fold(1, |power, bit| {
        let square = power * power % PRIME;
        match (PRIME - 2) >> bit & 1 {
            1 => square * value % PRIME,
            _ => square,
        }
    })
}

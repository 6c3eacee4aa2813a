use std::io::Cursor;

use grundy::{BuiltIn, Natural, Nimber, Notation, Position, Query, TableQuery, Winner};
use proptest::collection::vec;
use proptest::prelude::*;

use crate::heap::values;
use crate::oracle::solve;
use crate::shared;
use crate::testing::seeded;

fn assert_moves_win(position: &Position) {
    let verdict = Query::new().explain(true).solve(position).unwrap();
    assert_eq!(verdict.winning_moves().is_empty(), verdict.winner() != Winner::First, "{position}");
    for winning in verdict.winning_moves() {
        assert_eq!(
            grundy::solve(&winning.to()).unwrap().winner(),
            Winner::Second,
            "{position}: {winning}"
        );
    }
}

#[test]
fn every_listed_example_is_solved() {
    let root = concat!(env!("CARGO_MANIFEST_DIR"), "/../..");
    let notation = Notation::new().files(|path| std::fs::File::open(format!("{root}/{path}")));
    for game in BuiltIn::all() {
        assert_moves_win(&notation.position(game.example().split(' ')).unwrap());
    }
}

#[test]
fn huge_positions_get_true_winning_moves() {
    for text in [
        "moore:3 10^50 3^99 7^60 2^160 5 10^49",
        "staircase 1 10^40 10^41 3^80 + silver-dollar 10^30 5 10^20",
        "lasker 2^200-1 10^30",
        "fibonacci-nim 10^200",
        "multiple-nim:7 10^30 10^29",
        "wythoff:3 10^80 3*10^80",
        "wythoff:10^20 10^80 10^80+5",
        "euclid 10^90 3^70 + nim 5",
        "mock-turtles 10^30 7 99",
        "ruler 10^30 2^70 5",
        "turning-turtles 10^30 2^70",
        "turning-corners 10^30 12 2^40 7",
        "rugs 10^9 10^9",
    ] {
        assert_moves_win(&text.parse().unwrap());
    }
    assert_eq!(solve("fibonacci-nim 354224848179261915075").winner(), Winner::Second);
}

#[test]
fn values_match_the_published_ones() {
    for game in ["mock-turtles", "ruler"] {
        let values = values(game, 20, &TableQuery::new());
        shared::sequence(game)
            .into_iter()
            .for_each(|(place, value)| assert_eq!(values[place as usize], value));
    }
    for (last, value) in shared::sequence("fibonacci-nim-heap10") {
        assert_eq!(solve(&format!("fibonacci-nim 10 2*{last}")).value(), Some(&value.into()));
    }
    let factors = (0..).flat_map(|sum| (0..=sum).map(move |x| (x, sum - x)));
    for ((x, y), (_, product)) in factors.zip(shared::sequence("nim-product-antidiagonals")) {
        assert_eq!(Nimber::from(x) * Nimber::from(y), product.into());
    }
}

#[test]
fn the_nim_product_is_the_mex_of_its_definition() {
    let mut products = vec![vec![0u64; 40]; 40];
    for (x, y) in (0..40).flat_map(|x| (0..40).map(move |y| (x, y))) {
        let options = (0..x).flat_map(|a| (0..y).map(move |b| (a, b)));
        let mex = Nimber::mex(
            options.map(|(a, b)| (products[a][y] ^ products[x][b] ^ products[a][b]).into()),
        );
        assert_eq!(Nimber::from(x as u64) * Nimber::from(y as u64), mex);
        products[x][y] = mex.to_u64().unwrap();
    }
    for bits in [8, 16, 32, 64, 128] {
        let fermat = Nimber::from(Natural::ONE << bits);
        assert_eq!(&fermat * &fermat, (Natural::from(3u8) << (bits - 1)).into());
        assert_eq!(&fermat * &Nimber::from(201), (Natural::from(201u8) << bits).into());
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn nimbers_are_a_field(numbers in vec(vec(any::<u8>(), 0..20), 3)) {
        let [x, y, z] = [0, 1, 2].map(|at| Nimber::from(Natural::from_le_bytes(&numbers[at])));
        prop_assert_eq!(&(&x * &y) * &z, &(&z * &y) * &x);
        prop_assert_eq!(&(&x + &y) * &z, &x * &z + &y * &z);
        prop_assert_eq!(&x.sqrt() * &x.sqrt(), x.clone());
        prop_assert_eq!(x.inverse().map(|inverse| &inverse * &x), (!x.is_zero()).then(|| 1.into()));
    }
}

#[test]
fn a_path_of_a_million_vertices_needs_no_deep_stack() {
    let path: String = (1..1_000_000).map(|vertex| format!("{vertex} {}\n", vertex + 1)).collect();
    let notation = Notation::new().files(|_| Ok(Cursor::new(&path)));
    let solve = |game| grundy::solve(&notation.position([game, "1"]).unwrap()).unwrap();
    assert_eq!(solve("graph:path").length(), Some(999_999));
    assert_eq!(solve("hackenbush:path").value(), Some(&999_999.into()));
    assert_eq!(solve("geography:path").winning_moves()[0].to_string(), "move to 2, leaving 1 2");
}

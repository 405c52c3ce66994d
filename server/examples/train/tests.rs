use ttt_server::engine::search::layout::{WANTS, WEIGHTS, WIDTH};
use ttt_server::engine::search::training::{Features, features};
use ttt_server::engine::search::{Model, POINTS_PER_ODDS};

use crate::appeal::appeals;
use crate::layer::forward;
use crate::network::{Layers, chance};
use crate::self_play::play;

fn built_in_weights() -> Vec<f32> {
    let file = include_bytes!("../../src/engine/search/weights.bin");
    assert_eq!(file.len(), 2 * WEIGHTS);
    let weight = |&bytes| f32::from(i16::from_le_bytes(bytes)) / Model::FILE_UNIT;
    file.as_chunks().0.iter().map(weight).collect()
}

fn positions() -> Vec<Features> {
    let model = Model::built_in();
    let games = (0..6).map(|seed| play(model, 100, seed).unwrap().game);
    let positions = Vec::from_iter(games.flat_map(|game| features(&game, model, 10)).flatten());
    assert!(positions.len() > 50);
    positions
}

#[test]
fn the_search_judges_a_position_as_the_trainer_does() {
    let weights = built_in_weights();
    for position in positions() {
        let (mut gradient, mut errors) = (vec![0.0; WEIGHTS], Layers::zero(&position));
        let searched = chance(position.score as f32 / POINTS_PER_ODDS);
        let layers = Layers::of(&weights, &position, true);
        let error = layers.learn_result(&weights, &mut gradient, &mut errors, searched).sqrt();
        assert!(error < 0.05, "{error} at {searched}");
    }
}

#[test]
fn the_search_weighs_a_move_as_the_trainer_does() {
    let weights = built_in_weights();
    for position in positions() {
        let layers = Layers::of(&weights, &position, true);
        let wants: [f32; WIDTH] = forward(&weights[WANTS], &layers.first);
        let [_, full] = appeals(&weights, &layers, &wants, &position);
        for (searched, exact) in position.moves.iter().zip(full) {
            assert!((searched.appeal - exact).abs() < 0.3, "{} for {exact}", searched.appeal);
        }
    }
}

//! How long a review keeps one pupil waiting, and each of thirty who ask at once, all about
//! different games of gomoku.

use std::error::Error;
use std::io::{Write, stdout};
use std::time::{Duration, Instant};

use tokio::task::JoinSet;
use ttt_protocol::Level;
use ttt_protocol::board::{Game, Mark, Position, Rules};
use ttt_protocol::study::Job;
use ttt_server::advice::{Coach, Consultation};
use ttt_server::engine::{Bot, Opponent};

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<(), Box<dyn Error>> {
    writeln!(
        stdout(),
        "| pupils | moves a game | first answer: median, worst | whole review: median, worst |"
    )?;
    writeln!(stdout(), "|--:|--:|--:|--:|")?;
    for pupils in [1, 30] {
        let games: Vec<Game> = (0..pupils).map(play).collect::<Result<_, _>>()?;
        let moves = games.iter().map(|game| game.moves().len()).sum::<usize>() / games.len();
        let coach = Coach::start(true)?;
        let asking =
            JoinSet::from_iter(games.into_iter().map(|game| review(coach.consult(), game)));
        let (first, whole) = asking.join_all().await.into_iter().unzip();
        writeln!(stdout(), "| {pupils} | {moves} | {} | {} |", spread(first), spread(whole))?;
    }
    Ok(())
}

/// A game of `medium` against itself.
fn play(seed: u64) -> Result<Game, Box<dyn Error>> {
    let (mut game, mut bot) =
        (Game::new(Position::empty(Rules::GOMOKU, Mark::X)), Bot::new(Level::Medium, seed));
    while !game.position().is_finished() {
        game.play(bot.choose(game.position(), Instant::now() + Duration::from_secs(1))?)?;
    }
    Ok(game)
}

/// The time to the first answer, and to the last.
async fn review(mut coach: Consultation, game: Game) -> (Duration, Duration) {
    let asked = Instant::now();
    coach.ask(Job::Review(game, 0));
    let (mut advice, first) = (coach.next().await.1, asked.elapsed());
    while advice.is_partial() {
        advice = coach.next().await.1;
    }
    (first, asked.elapsed())
}

fn spread(mut times: Vec<Duration>) -> String {
    times.sort();
    let [median, worst] =
        [times.len() / 2, times.len() - 1].map(|index| times[index].as_secs_f64());
    format!("{median:.2}, {worst:.2} s")
}

//! Our bot as an engine for Piskvork and other managers: the engine's end of the Gomocup protocol.

mod info;

use std::collections::BTreeMap;
use std::io::{self, BufRead, Write};
use std::time::Instant;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};
use ttt_protocol::Level;
use ttt_protocol::board::{Board, Cell, Mark, Opening, Position, Rules, Step};
use ttt_protocol::text::quote;

use self::info::{Allowance, Info};
use super::wire::{cell_at, coordinates, numbers, read_line, split_word};
use crate::engine::{Bot, Opponent, search_on};

/// The protocol knows only "own" and "opponent's", so we always play as X.
const OWN: Mark = Mark::X;

/// Answers a manager's commands, until `END` or the end of input.
pub fn serve(
    level: Level,
    seed: u64,
    mut input: impl BufRead,
    mut output: impl Write,
) -> io::Result<()> {
    let mut responder = Responder {
        level,
        seeds: Xoshiro256PlusPlus::seed_from_u64(seed),
        info: Info::default(),
        bot: None,
        size: None,
        marks: Marks::new(),
        listing: None,
    };
    while let Some(line) = read_line(&mut input)? {
        let (word, rest) = split_word(&line);
        let answer = match word.as_str() {
            "END" => break,
            "" => None,
            _ => responder.answer(&word, rest),
        };
        if let Some(answer) = answer {
            writeln!(output, "{}", answer.unwrap_or_else(|cause| format!("ERROR {cause}")))?;
            output.flush()?;
        }
    }
    Ok(())
}

type Marks = BTreeMap<Cell, Mark>;
/// The line to send, or the text of an `ERROR`. A command that is refused leaves the board as it was.
type Answer = Result<String, String>;

struct Responder {
    level: Level,
    seeds: Xoshiro256PlusPlus,
    info: Info,
    /// Kept for what its table has learnt, as long as the memory that it was given stands.
    bot: Option<(Bot, Option<usize>)>,
    size: Option<(usize, usize)>,
    marks: Marks,
    /// Until `DONE`: the marks so far, or the first thing wrong with them.
    listing: Option<(Listing, Result<Marks, String>)>,
}

/// A command that lists marks, one a line.
#[derive(Clone, Copy)]
enum Listing {
    /// `BOARD`, whose lines say whose each mark is.
    Board,
    /// `SWAP2BOARD`, whose marks are X's and O's in turn.
    Swap2,
}

impl Responder {
    fn answer(&mut self, word: &str, rest: &str) -> Option<Answer> {
        if word == "INFO" {
            self.info.set(rest);
            return None;
        }
        if let Some((listing, marks)) = self.listing.take() {
            if word == "DONE" {
                return Some(marks.and_then(|marks| match listing {
                    Listing::Board => self.play(marks),
                    Listing::Swap2 => self.swap2(marks),
                }));
            }
            let marks = marks.and_then(|marks| self.list(listing, marks, &format!("{word}{rest}")));
            self.listing = Some((listing, marks));
            return None;
        }
        Some(match word {
            "START" => self.start(
                numbers(rest).map(|[side]| [side, side]),
                "START needs a size, such as START 15",
            ),
            "RECTSTART" => {
                self.start(numbers(rest), "RECTSTART needs a size, such as RECTSTART 7,6")
            }
            "RESTART" => self.rules().map(|_| self.clear()),
            "BEGIN" => self.play(self.marks.clone()),
            "TURN" => self.turn(rest),
            "TAKEBACK" => self.take_back(rest),
            "BOARD" | "SWAP2BOARD" => {
                let listing = if word == "BOARD" { Listing::Board } else { Listing::Swap2 };
                self.listing = Some((listing, Ok(Marks::new())));
                return None;
            }
            "ABOUT" => Ok(format!("name=\"ttt\", version=\"{}\"", env!("CARGO_PKG_VERSION"))),
            _ => Ok(format!("UNKNOWN {} is no command", quote(word))),
        })
    }

    fn start(&mut self, size: Option<[i64; 2]>, usage: &str) -> Answer {
        let [Ok(width), Ok(height)] = size.ok_or(usage)?.map(usize::try_from) else {
            return Err(usage.to_owned());
        };
        self.info.rules(width, height)?;
        self.size = Some((width, height));
        Ok(self.clear())
    }

    fn clear(&mut self) -> String {
        self.marks.clear();
        self.info.new_game();
        "OK".to_owned()
    }

    fn turn(&mut self, text: &str) -> Answer {
        let marks = add(self.marks.clone(), self.named_cell(text)?, OWN.other())?;
        self.play(marks)
    }

    fn take_back(&mut self, text: &str) -> Answer {
        let cell = self.named_cell(text)?;
        self.marks.remove(&cell).ok_or_else(|| format!("{} is empty", coordinates(cell)))?;
        Ok("OK".to_owned())
    }

    /// Adds one line of a `listing` to `marks`.
    fn list(&self, listing: Listing, marks: Marks, line: &str) -> Result<Marks, String> {
        if let Listing::Swap2 = listing {
            let mark = Mark::ALL[marks.len() % 2];
            return add(marks, self.named_cell(line)?, mark);
        }
        let [x, y, side] =
            numbers(line).ok_or_else(|| format!("{} is not x,y,side", quote(line)))?;
        let mark = match side {
            1 => OWN,
            2 => OWN.other(),
            _ => return Err(format!("side {side} at {x},{y} is not supported; only 1 and 2 are")),
        };
        add(marks, self.cell(x, y)?, mark)
    }

    /// Moves on the board that `marks` make, which then becomes ours.
    fn play(&mut self, marks: Marks) -> Answer {
        self.play_since(Instant::now(), marks)
    }

    /// The same, for a command that came when it was `asked`.
    fn play_since(&mut self, asked: Instant, marks: Marks) -> Answer {
        let (began, position) = (Instant::now(), Position::new(self.board(&marks)?, OWN));
        if position.is_finished() {
            // The last move stands, so that it can be taken back.
            self.marks = marks;
            return Err("the game is over".to_owned());
        }
        let Allowance { usual, most } = self.info.allowance(position.legal_moves().count());
        let choice = self.bot().think(&position, usual, asked + most);
        let cell = choice.map_err(|forfeit| forfeit.to_string())?;
        self.marks = add(marks, cell, OWN)?;
        self.info.spend(began.elapsed());
        Ok(coordinates(cell))
    }

    /// Answers with `SWAP` to take X, with O's move to take O, or with the marks that it places.
    fn swap2(&mut self, mut marks: Marks) -> Answer {
        let asked = Instant::now();
        let position = Position::with_usual_turn(self.board(&marks)?);
        Opening::Swap2.check(position.rules()).map_err(|error| error.to_string())?;
        if ![0, 3, 5].contains(&marks.len()) {
            return Err(format!("SWAP2BOARD takes 0, 3 or 5 cells, not {}", marks.len()));
        }
        let time = self.info.allowance(position.legal_moves().count()).most;
        let steps = self.bot().swap2(&position, asked + time);
        self.info.spend(asked.elapsed());
        let mut words = Vec::new();
        for step in steps.map_err(|forfeit| forfeit.to_string())? {
            match step {
                Step::Place(cell) => {
                    marks.insert(cell, Mark::ALL[marks.len() % 2]);
                    words.push(coordinates(cell));
                }
                Step::Take(OWN) => words.push("SWAP".to_owned()),
                Step::Take(_) => {
                    marks.values_mut().for_each(|mark| *mark = mark.other());
                    return self.play_since(asked, marks);
                }
            }
        }
        // O moves next, so if a `TURN` follows, the X marks are ours.
        self.marks = marks;
        Ok(words.join(" "))
    }

    /// The board that `marks` make, if the manager's settings allow a move on it.
    fn board(&mut self, marks: &Marks) -> Result<Board, String> {
        let board = Board::from_fn(self.rules()?, |cell| marks.get(&cell).copied());
        self.info.check().map(|()| board)
    }

    fn bot(&mut self) -> &mut Bot {
        search_on(self.info.threads());
        let memory = self.info.table_memory();
        self.bot.take_if(|(_, granted)| *granted != memory);
        let new = || {
            (
                memory.into_iter().fold(Bot::new(self.level, self.seeds.next_u64()), Bot::memory),
                memory,
            )
        };
        &mut self.bot.get_or_insert_with(new).0
    }

    fn rules(&self) -> Result<Rules, String> {
        let (width, height) = self.size.ok_or("there is no board yet; send START first")?;
        self.info.rules(width, height)
    }

    fn named_cell(&self, text: &str) -> Result<Cell, String> {
        let [x, y] = numbers(text).ok_or_else(|| format!("{} is not x,y", quote(text)))?;
        self.cell(x, y)
    }

    fn cell(&self, x: i64, y: i64) -> Result<Cell, String> {
        let rules = self.rules()?;
        let cell = cell_at(x, y).filter(|&cell| rules.contains(cell));
        cell.ok_or_else(|| format!("{x},{y} is off the board"))
    }
}

fn add(mut marks: Marks, cell: Cell, mark: Mark) -> Result<Marks, String> {
    match marks.insert(cell, mark) {
        None => Ok(marks),
        Some(_) => Err(format!("{} is taken", coordinates(cell))),
    }
}

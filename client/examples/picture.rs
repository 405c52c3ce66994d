//! Draws the README's picture: runs the real client in a terminal, and prints its screen as SVG.
//!
//! ```text
//! cargo build && cargo run --example picture > docs/client.svg
//! ```

use std::fmt::Write as _;
use std::io::{self, Read, Write};
use std::num::NonZeroU16;
use std::sync::mpsc;
use std::time::{Duration, Instant};

use anyhow::Context;
use clap::Parser;
use portable_pty::{CommandBuilder, PtySize, native_pty_system};
use vt100::{Color, Screen};

/// The size of one character, in pixels.
const WIDTH: u16 = 10;
const HEIGHT: u16 = 20;
/// The screen is taken to be drawn once it has been still for this long.
const STILL: Duration = Duration::from_millis(1500);
/// A screen with a running clock is never still.
const LONGEST_WAIT: Duration = Duration::from_secs(10);

#[derive(Parser)]
struct Flags {
    #[arg(long, default_value = "80")]
    columns: NonZeroU16,
    #[arg(long, default_value = "24")]
    rows: NonZeroU16,
    /// Dark on light
    #[arg(long)]
    light: bool,
    /// What to type, with a comma wherever the client should be left to answer
    #[arg(long, default_value = "1,9,h")]
    keys: String,
    /// The client's flags
    #[arg(last = true, default_values = ["--name", "Ada", "--seed", "1"])]
    client: Vec<String>,
}

fn main() -> anyhow::Result<()> {
    let flags = Flags::parse();
    let screen = photograph(&flags)?;
    Ok(io::stdout().write_all(svg(&screen, flags.light)?.as_bytes())?)
}

fn photograph(flags: &Flags) -> anyhow::Result<Screen> {
    let pty = native_pty_system().openpty(PtySize {
        rows: flags.rows.get(),
        cols: flags.columns.get(),
        ..PtySize::default()
    })?;
    let example = std::env::current_exe()?;
    let mut command = CommandBuilder::new(
        example.ancestors().nth(2).context("no target folder")?.join("ttt-client"),
    );
    command.args(&flags.client);
    // The picture neither shows nor joins anyone's own games.
    let data = tempfile::tempdir()?;
    command.env("XDG_DATA_HOME", data.path());
    command.env("TERM", "xterm");
    command.env("LC_ALL", "C.UTF-8");
    command.env_remove("NO_COLOR");
    let mut client = pty.slave.spawn_command(command).context("run cargo build first")?;

    let (mut keyboard, mut output) = (pty.master.take_writer()?, pty.master.try_clone_reader()?);
    let (sender, chunks) = mpsc::channel();
    std::thread::spawn(move || {
        let mut chunk = [0; 4096];
        while output
            .read(&mut chunk)
            .is_ok_and(|length| length > 0 && sender.send(chunk[..length].to_vec()).is_ok())
        {
        }
    });
    let mut parser = vt100::Parser::new(flags.rows, flags.columns, 0);
    for keys in [""].into_iter().chain(flags.keys.split(',')) {
        keyboard.write_all(keys.as_bytes())?;
        let pressed = Instant::now();
        while pressed.elapsed() < LONGEST_WAIT
            && let Ok(chunk) = chunks.recv_timeout(STILL)
        {
            parser.process(&chunk);
        }
    }
    client.kill()?;
    Ok(parser.screen().clone())
}

fn svg(screen: &Screen, light: bool) -> anyhow::Result<String> {
    let (paper, usual_ink) = if light { ("#ffffff", "#24292f") } else { ("#14161c", "#dde1e8") };
    let (rows, columns) = screen.size();
    let (width, height) = ((columns.get() + 2) * WIDTH, (rows.get() + 1) * HEIGHT);
    let mut svg = format!(
        "<svg xmlns='http://www.w3.org/2000/svg' width='{width}' height='{height}' text-anchor='middle' \
         font-family='DejaVu Sans Mono,Menlo,Consolas,monospace' font-size='16'>\n\
         <rect width='{width}' height='{height}' rx='8' fill='{paper}'/>\n"
    );
    for (row, column) in
        (0..rows.get()).flat_map(|row| (0..columns.get()).map(move |column| (row, column)))
    {
        let Some(cell) = screen
            .cell(row, column)
            .filter(|cell| cell.inverse() || !cell.contents().trim().is_empty())
        else {
            continue;
        };
        let (x, y) = ((column + 1) * WIDTH, row * HEIGHT + HEIGHT / 2);
        let mut ink = colour(cell.fgcolor(), light).unwrap_or(usual_ink);
        if cell.inverse() {
            writeln!(
                svg,
                "<path d='M{x} {y}h{WIDTH}v{HEIGHT}h-{WIDTH}z' fill='{ink}' shape-rendering='crispEdges'/>"
            )?;
            ink = paper;
        }
        let dim = if cell.dim() { " opacity='.5'" } else { "" };
        let glyph = cell.contents().chars().next().unwrap_or(' ');
        if let Some(path) = quarters(glyph, x, y) {
            writeln!(svg, "<path d='{path}' fill='{ink}' shape-rendering='crispEdges'{dim}/>")?;
        } else if let Some((path, weight)) = line(glyph, x, y) {
            writeln!(
                svg,
                "<path d='{path}' fill='none' stroke='{ink}' stroke-width='{weight}'{dim}/>"
            )?;
        } else if glyph != ' ' {
            let text = cell.contents().replace('&', "&amp;").replace('<', "&lt;");
            let bold = if cell.bold() { " font-weight='bold'" } else { "" };
            writeln!(
                svg,
                "<text x='{}' y='{}' fill='{ink}'{bold}{dim}>{text}</text>",
                x + WIDTH / 2,
                y + 15
            )?;
        }
    }
    Ok(svg + "</svg>\n")
}

fn colour(colour: Color, light: bool) -> Option<&'static str> {
    let (on_dark, on_light) = match colour {
        Color::Idx(1 | 9) => ("#ff6b6b", "#d1242f"),
        Color::Idx(2 | 10) => ("#6bd68b", "#1a7f37"),
        Color::Idx(4 | 12) => ("#5cb0ff", "#0969da"),
        _ => return None,
    };
    Some(if light { on_light } else { on_dark })
}

/// Blocks and lines are drawn as shapes, as terminals draw them, so that they join in any font.
fn quarters(glyph: char, x: u16, y: u16) -> Option<String> {
    let inked = "▘▝▀▖▌▞▛▗▚▐▜▄▙▟█".chars().position(|block| block == glyph)? + 1;
    let (width, height) = (WIDTH / 2, HEIGHT / 2);
    let quarter = |n: u16| {
        format!("M{} {}h{width}v{height}h-{width}z", x + n % 2 * width, y + n / 2 * height)
    };
    Some((0..4).filter(|n| inked >> n & 1 == 1).map(quarter).collect())
}

fn line(glyph: char, x: u16, y: u16) -> Option<(String, u8)> {
    let point = |side: char| match side {
        'w' => format!("{x} {}", y + HEIGHT / 2),
        'e' => format!("{} {}", x + WIDTH, y + HEIGHT / 2),
        'n' => format!("{} {y}", x + WIDTH / 2),
        's' => format!("{} {}", x + WIDTH / 2, y + HEIGHT),
        _ => format!("{} {}", x + WIDTH / 2, y + HEIGHT / 2),
    };
    // A path, with a letter for each side of the character and c for its centre.
    let path = match glyph {
        '─' | '━' => "MwLe",
        '│' | '┃' => "MnLs",
        '┼' => "MwLeMnLs",
        '┬' => "MwLeMcLs",
        '┴' => "MwLeMcLn",
        '├' => "MnLsMcLe",
        '┤' => "MnLsMcLw",
        '╭' => "MeQc s",
        '╮' => "MwQc s",
        '╰' => "MeQc n",
        '╯' => "MwQc n",
        '┏' => "MeLcLs",
        '┓' => "MwLcLs",
        '┗' => "MeLcLn",
        '┛' => "MwLcLn",
        _ => return None,
    };
    let path =
        path.chars().map(|c| if c.is_lowercase() { point(c) } else { c.to_string() }).collect();
    Some((path, if "━┃┏┓┗┛".contains(glyph) { 3 } else { 1 }))
}

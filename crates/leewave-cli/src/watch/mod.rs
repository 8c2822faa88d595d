//! `--watch`: plays a scene's film on the whole terminal.

mod controls;
mod copy;
mod frame;
mod paint;
mod player;
mod saving;
mod session;

use std::io::{self, IsTerminal};
use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use crossterm::event::{self, Event, KeyEventKind};
use leewave::Cell;
use leewave_draw::{Scene, View};

use crate::output::{Output, Screen};
use crate::problem::{Edit, Problem};
use controls::{Controls, Request, Shown};
use paint::{OTHER_LINES, Page};
use player::Player;
use saving::Saving;
use session::Session;

const WAVE_SECONDS: f64 = 8.0;
const HUNT_SECONDS: f64 = 120.0;
const FRAME: Duration = Duration::from_millis(33);
/// How long a still picture waits before it looks for a signal.
const IDLE: Duration = Duration::from_millis(200);

/// Refuses `--watch` where it cannot work, before anything is asked or computed.
pub fn check(wanted: bool) -> Result<()> {
    ensure!(
        !wanted || io::stdout().is_terminal(),
        "--watch needs a terminal, but the output goes to a file or a pipe; \
         --out film.gif writes the same film"
    );
    Ok(())
}

/// The full-screen view. Dropping it restores the terminal.
pub struct Watch {
    session: Session,
    screen: Screen,
    controls: Controls,
    saving: Saving,
}

impl Watch {
    pub fn open(screen: Screen, paused: bool) -> Result<Self> {
        let session = Session::open().context("--watch cannot take over the terminal")?;
        let controls = Controls::new(Player::new(paused));
        Ok(Self { session, screen, controls, saving: Saving::of(None, &[]) })
    }

    /// What is saved is named after the map's file, and keeps these stops.
    pub fn editing(self, map: Option<&Path>, stops: &[Cell]) -> Self {
        Self { saving: Saving::of(map, stops), ..self }
    }

    /// Gives the terminal back, and says what became of the edits.
    pub fn close(self, output: &mut Output) {
        drop(self.session);
        self.saving.report(output);
    }

    /// Plays until the user quits, or edits `problem`. The caller then solves it again. The `verdict`
    /// shows once the film's search is over.
    pub fn play(
        &mut self,
        scene: Scene,
        verdict: &str,
        problem: Option<&Problem>,
    ) -> Result<Option<Edit>> {
        let seconds = if problem.is_some() { WAVE_SECONDS } else { HUNT_SECONDS };
        let mut clock = Instant::now();
        loop {
            self.controls.player.load(scene.moments(), seconds);
            let shown = self.show(scene, verdict, problem)?;
            let Some(event) = self.wait()? else {
                // A signal leaves no time to ask.
                if let Some(problem) = problem.filter(|_| self.saving.is_due) {
                    self.saving.save(problem);
                }
                return Ok(None);
            };
            let time = std::mem::replace(&mut clock, Instant::now()).elapsed();
            self.controls.player.advance(time, scene.at(self.controls.player.moment()).dwell());
            let request = match event {
                Some(Event::Key(key)) if key.kind != KeyEventKind::Release => {
                    self.saving.news = None;
                    self.controls.key(key, &shown)
                }
                Some(Event::Mouse(mouse)) => self.controls.mouse(mouse, &shown),
                Some(Event::Resize(..)) => {
                    self.session.forget_screen();
                    None
                }
                _ => None,
            };
            match request {
                Some(Request::Quit) => return Ok(None),
                Some(Request::Edit(edit)) => {
                    self.controls.player.follow_edit();
                    (self.saving.is_due, self.saving.news) = (true, None);
                    return Ok(Some(edit));
                }
                Some(request @ (Request::Save | Request::SaveAndQuit)) => {
                    let is_saved = problem.is_some_and(|problem| self.saving.save(problem));
                    if is_saved && matches!(request, Request::SaveAndQuit) {
                        return Ok(None);
                    }
                }
                Some(Request::Suspend) => {
                    self.session.suspend()?;
                    clock = Instant::now();
                }
                None => {}
            }
        }
    }

    /// Waits for an event or for the next frame. `None` means that a signal asked to end.
    fn wait(&self) -> io::Result<Option<Option<Event>>> {
        let running = self.controls.player.is_running();
        let next_frame = Instant::now() + FRAME;
        while !self.session.must_end() {
            let time_left = next_frame.saturating_duration_since(Instant::now());
            if event::poll(if running { time_left } else { IDLE })? {
                match event::read()? {
                    // Redrawing for each of these would fall behind the pointer.
                    Event::Mouse(mouse) if mouse.kind == event::MouseEventKind::Moved => {}
                    event => return Ok(Some(Some(event))),
                }
            } else if running {
                return Ok(Some(None));
            }
        }
        Ok(None)
    }

    fn show<'t>(
        &mut self,
        scene: Scene,
        verdict: &str,
        problem: Option<&'t Problem>,
    ) -> Result<Shown<'t>> {
        let (mut frame, controls) = (self.session.blank()?, &mut self.controls);
        let (height, width) = frame.size();
        let lines = height.saturating_sub(OTHER_LINES);
        let scene = scene.at(controls.player.moment());
        let mut view = scene.view(&self.screen.sized(width, lines).enlarge(true));
        controls.zoom = controls.zoom.min(view.zoom_left());
        view = view.zoom(controls.zoom);
        if let Some(centre) = controls.centre {
            view = view.around(centre);
        }
        if let Some(cell) = controls.cursor {
            view = view.cursor(cell);
        }
        let (caption, board) = (scene.caption()?, scene.text_in(&view)?);
        let headline = match problem {
            _ if scene.is_decided() => verdict.into(),
            Some(problem) => question(problem, &view),
            None => scene.score()?,
        };
        let page = Page {
            headline,
            caption,
            board,
            view: &view,
            controls,
            editable: problem.is_some(),
            news: self.saving.news.as_deref(),
            ascii: self.screen.ascii,
        };
        let origin = page.paint(&mut frame);
        self.session.show(frame)?;
        Ok(Shown { view, origin, problem, has_unsaved_edits: self.saving.is_due })
    }
}

fn question(problem: &Problem, view: &View) -> String {
    let name = |cells: &[Cell], kind: &str| match cells {
        [cell] => view.name(*cell),
        _ => format!("{} {kind}", cells.len()),
    };
    format!(
        "Searching from {} to {}",
        name(&problem.starts, "starts"),
        name(&problem.goals, "goals")
    )
}

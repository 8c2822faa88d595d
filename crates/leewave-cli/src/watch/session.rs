//! Takes over the terminal, and gives it back whatever happens.

use std::io::{self, BufWriter, Stdout};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};

use ratatui::backend::CrosstermBackend;
use ratatui::crossterm::event::{DisableMouseCapture, EnableMouseCapture};
use ratatui::crossterm::terminal::{self, EnterAlternateScreen, LeaveAlternateScreen};
use ratatui::crossterm::{cursor, execute};
use signal_hook::consts::TERM_SIGNALS;
use signal_hook::{flag, low_level};

type Terminal = ratatui::Terminal<CrosstermBackend<BufWriter<Stdout>>>;

pub struct Session {
    pub terminal: Terminal,
    /// The signal that asked the process to end, or 0.
    signal: Arc<AtomicUsize>,
    /// Once set, signals act as they usually do.
    closed: Arc<AtomicBool>,
}

impl Session {
    pub fn open() -> io::Result<Self> {
        let session =
            Self { terminal: new_terminal()?, signal: Arc::default(), closed: Arc::default() };
        for &signal in TERM_SIGNALS {
            flag::register_conditional_default(signal, session.closed.clone())?;
            flag::register_usize(signal, session.signal.clone(), signal as usize)?;
        }
        enter()?;
        Ok(session)
    }

    pub fn must_end(&self) -> bool {
        self.signal.load(Ordering::Relaxed) != 0
    }

    /// Does what Ctrl-Z does outside raw mode.
    pub fn suspend(&mut self) -> io::Result<()> {
        leave();
        #[cfg(unix)]
        low_level::raise(signal_hook::consts::SIGTSTP)?;
        // A new terminal assumes a blank screen, so it draws everything again.
        self.terminal = new_terminal()?;
        enter()
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        leave();
        self.closed.store(true, Ordering::Relaxed);
        if self.must_end() {
            let _ = low_level::emulate_default_handler(self.signal.load(Ordering::Relaxed) as i32);
        }
    }
}

fn new_terminal() -> io::Result<Terminal> {
    Terminal::new(CrosstermBackend::new(BufWriter::with_capacity(1 << 16, io::stdout())))
}

fn enter() -> io::Result<()> {
    terminal::enable_raw_mode()?;
    execute!(io::stdout(), EnterAlternateScreen, EnableMouseCapture)
}

/// Each step is tried even if the one before it failed.
fn leave() {
    let _ = execute!(io::stdout(), DisableMouseCapture, LeaveAlternateScreen, cursor::Show);
    let _ = terminal::disable_raw_mode();
}

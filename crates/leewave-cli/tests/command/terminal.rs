//! The command on a pseudo-terminal, with its screen kept as a terminal would show it.

use std::io::{Read, Write};
use std::num::NonZeroU16;
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

use portable_pty::{Child, CommandBuilder, ExitStatus, MasterPty, PtySize, native_pty_system};

use crate::harness::{BINARY, Folder, LOOKS};

const PATIENCE: Duration = Duration::from_secs(30);

pub struct Terminal {
    pub parser: vt100::Parser,
    pub child: Box<dyn Child + Send + Sync>,
    master: Box<dyn MasterPty + Send>,
    keys: Box<dyn Write + Send>,
    output: Receiver<Vec<u8>>,
    modes_before: String,
}

impl Terminal {
    /// 80 columns by 24 lines.
    pub fn start(folder: &Folder, line: &str) -> Self {
        let pair = native_pty_system().openpty(PtySize::default()).unwrap();
        let modes_before = format!("{:?}", pair.master.get_termios());
        let mut command = CommandBuilder::new(BINARY);
        command.args(line.split_whitespace());
        command.cwd(folder.path(""));
        LOOKS.iter().for_each(|name| command.env_remove(name));
        command.env("TERM", "xterm-256color");
        let child = pair.slave.spawn_command(command).unwrap();
        let (mut reader, (sender, output)) =
            (pair.master.try_clone_reader().unwrap(), mpsc::channel());
        std::thread::spawn(move || {
            let mut bytes = [0; 4096];
            while let Ok(length @ 1..) = reader.read(&mut bytes) {
                let _ = sender.send(bytes[..length].to_vec());
            }
        });
        let (parser, keys) =
            (vt100::Parser::new(side(24), side(80), 0), pair.master.take_writer().unwrap());
        Self { parser, child, master: pair.master, keys, output, modes_before }
    }

    pub fn press(&mut self, keys: &str) -> &mut Self {
        self.keys.write_all(keys.as_bytes()).unwrap();
        self
    }

    pub fn resize(&mut self, rows: u16, cols: u16) -> &mut Self {
        self.parser.screen_mut().set_size(side(rows), side(cols));
        self.master.resize(PtySize { rows, cols, ..PtySize::default() }).unwrap();
        self
    }

    #[track_caller]
    pub fn until(&mut self, shows: impl Fn(&vt100::Screen) -> bool) -> &mut Self {
        let deadline = Instant::now() + PATIENCE;
        while !shows(self.parser.screen()) {
            match self.output.recv_timeout(deadline.saturating_duration_since(Instant::now())) {
                Ok(bytes) => self.parser.process(&bytes),
                Err(why) => panic!("{why}; the screen shows:\n{}", self.parser.screen().contents()),
            }
        }
        self
    }

    #[track_caller]
    pub fn sees(&mut self, words: &str) -> &mut Self {
        self.until(|screen| screen.contents().contains(words))
    }

    /// Waits for the end, and checks that the terminal is as it was found.
    #[track_caller]
    pub fn ends(&mut self) -> ExitStatus {
        while let Ok(bytes) = self.output.recv_timeout(PATIENCE) {
            self.parser.process(&bytes);
        }
        let screen = self.parser.screen();
        assert!(!screen.alternate_screen() && !screen.hide_cursor());
        assert_eq!(screen.mouse_protocol_mode(), vt100::MouseProtocolMode::None);
        assert_eq!(format!("{:?}", self.master.get_termios()), self.modes_before);
        self.child.wait().unwrap()
    }
}

fn side(length: u16) -> NonZeroU16 {
    length.try_into().unwrap()
}

impl Drop for Terminal {
    fn drop(&mut self) {
        if let Ok(None) = self.child.try_wait() {
            let _ = self.child.kill();
        }
    }
}

#[test]
fn lee_asks_at_the_keyboard() {
    let folder = Folder::new();
    let mut terminal = Terminal::start(&folder, "lee");
    terminal.sees("Rows:").press("two\r").sees("not a number").press("2\r");
    terminal.sees("Columns:").press("3\r").sees("Walls (0 to 4):").press("0\r");
    assert_eq!(terminal.sees("Path from 1,0 to 0,2: 3 steps").ends().exit_code(), 0);

    let mut terminal = Terminal::start(&folder, "lee");
    assert_eq!(terminal.sees("Rows:").press("\x04").sees("input ended").ends().exit_code(), 2);
}

#[test]
fn a_picture_is_in_colour_and_leaves_its_summary_on_the_screen() {
    let folder = Folder::new();
    folder.run("generate maze --size 201x301 --out maze.txt").exits(0);
    let mut terminal = Terminal::start(&folder, "path maze.txt");
    assert_eq!(terminal.ends().exit_code(), 0);
    let screen = terminal.parser.screen();
    assert!(screen.contents().starts_with("Path from 0,1"), "{}", screen.contents());
    assert_ne!(screen.cell(5, 5).unwrap().bgcolor(), vt100::Color::Default);
}

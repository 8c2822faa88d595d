use insta::assert_snapshot;

use crate::harness::Folder;
use crate::terminal::Terminal;

const UP: &str = "\x1b[A";
const RIGHT: &str = "\x1b[C";

/// What a terminal sends for the left button, pressed on one character and let go on another.
fn drag((line, column): (u16, u16), (to_line, to_column): (u16, u16)) -> String {
    let at = |line: u16, column: u16| format!("{};{}", column + 1, line + 1);
    let (from, to) = (at(line, column), at(to_line, to_column));
    format!("\x1b[<0;{from}M\x1b[<32;{to}M\x1b[<0;{to}m")
}

/// Where a mark is on the board.
fn find(screen: &vt100::Screen, mark: &str) -> Option<(u16, u16)> {
    let (lines, columns) = (screen.size().0.get(), screen.size().1.get());
    let mut places = (1..lines - 2).flat_map(|line| (0..columns).map(move |column| (line, column)));
    places.find(|&(line, column)| screen.cell(line, column).unwrap().contents() == mark)
}

#[test]
fn the_film_plays_pauses_steps_and_changes_speed() {
    let folder = Folder::new();
    let mut terminal = Terminal::start(&folder, "lee cellar.txt --watch");
    terminal.sees("playing").press("+++").sees("back at the start | done at 32/s");
    terminal.press(",").sees("backtrace 11 of 12: at 2, look for 1 | paused");
    terminal.press(&",".repeat(30)).sees("wave at 1: the start is labelled 1 | paused");
    terminal
        .press("..-")
        .sees("wave at 3: empty cells beside 2 get 3 | paused at 16/s")
        .press(" ")
        .sees("done");
    terminal.press("?").sees("toggle the wall").press("q");
    assert_eq!(terminal.ends().exit_code(), 0);
    terminal.sees("(2,6)");
}

#[test]
fn keys_edit_the_map_and_the_answer_follows() {
    let folder = Folder::new();
    let mut terminal = Terminal::start(&folder, "path cellar.txt --watch --out way.csv");
    terminal
        .sees("Searching")
        .press("f")
        .sees("cost 12")
        .press("w")
        .sees("No path")
        .sees("cursor 2,3");
    terminal.press("w").sees("cost 12").press(UP).press("s").sees("from 1,3 to 2,6: cost 6");
    terminal.press(UP).press(RIGHT).press("e").sees("to 0,4: cost 2").press("\x03");
    assert_eq!(terminal.ends().exit_code(), 0);
    assert_eq!(folder.text("way.csv"), "row,col\n1,3\n0,3\n0,4\n");
}

#[test]
fn the_mouse_toggles_walls_and_drags_the_ends() {
    let folder = Folder::new().with("row.txt", "S....E\n");
    let mut terminal = Terminal::start(&folder, "lee row.txt --watch");
    terminal.sees("5 steps").until(|screen| find(screen, "E").is_some());
    let (line, column) = find(terminal.parser.screen(), "S").unwrap();
    let cell = |col: u16| (line, column + 7 * col);
    terminal.press(&drag(cell(0), cell(2))).sees("from 0,2 to 0,5: 3 steps");
    terminal.press(&drag(cell(3), cell(3))).sees("No path").press("q");
    terminal.sees("not saved").press("q");
    assert_eq!(terminal.ends().exit_code(), 1);
}

#[test]
fn a_large_map_zooms_pans_and_survives_any_size() {
    let folder = Folder::new();
    let mut terminal = Terminal::start(&folder, "lee --size 60x90 --walls 0 --watch");
    terminal.sees("scale 1:2").press("fzz").until(|screen| find(screen, "S").is_none());
    terminal.press(&"HJ".repeat(20)).until(|screen| find(screen, "S").is_some());
    terminal.resize(2, 4).press("jxxx").sees("q qu");
    terminal.resize(70, 200).sees("cursor").until(|screen| find(screen, "E").is_some());
    assert_eq!(terminal.press("q").ends().exit_code(), 0);
}

#[test]
fn a_paused_wave_keeps_its_answer_until_it_gets_there() {
    let folder = Folder::new();
    let mut terminal = Terminal::start(&folder, "lee cellar.txt --watch --paused");
    terminal.sees("Searching from 0,0 to 2,6").sees("z/x zoom").sees("paused");
    assert_snapshot!(terminal.parser.screen().contents());
    // An edit does not run the film on either.
    terminal.press("w").sees("cursor 2,3").press("w").press(&".".repeat(11)).sees("wave at 12");
    assert!(terminal.parser.screen().contents().starts_with("Searching"));
    terminal.press(".").sees("reached the finish").sees("12 steps").press("qq");
    assert_eq!(terminal.ends().exit_code(), 0);
}

#[test]
fn an_edited_map_is_saved_as_a_new_file_that_gives_the_same_answer() {
    let maps = [
        (".....\nS...E\n.....\n", "", "6"),
        (".....\n.S..E\no....\n", "--via o", "7"),
        ("2 2 2.5\n1 3 1\n4 4 4\n", "--costs --from 1,0 --to 1,2", "7.5"),
    ];
    for (map, flags, cost) in maps {
        let folder = Folder::new().with("hall.txt", map).with("hall-edited.txt", "mine");
        let mut terminal = Terminal::start(&folder, &format!("path hall.txt --watch {flags}"));
        terminal.sees("z/x zoom").press("w").sees(&format!("cost {cost},")).press("q");
        assert_eq!(terminal.sees("not saved").press("S").ends().exit_code(), 0);
        assert_eq!([folder.text("hall.txt"), folder.text("hall-edited.txt")], [map, "mine"]);
        let saved = folder.text("hall-edited-2.txt");
        let first = saved.lines().next().unwrap();
        let needed = first.strip_prefix("# Read this map with").unwrap_or_default();
        let answer = folder.run(&format!("path hall-edited-2.txt --json {needed}")).json();
        assert_eq!(answer["cost"].to_string(), cost, "{saved}");
    }
}

#[test]
fn the_shark_shows_its_rings_ties_and_clock() {
    let folder = Folder::new().with("pond.txt", "1 0 1\n0 9 0\n0 0 3\n");
    let mut terminal = Terminal::start(&folder, "forage pond.txt --watch --paused");
    terminal
        .sees("time 0, size 2, grows after 2 more meals")
        .press(".")
        .sees("ring 1 holds no fish");
    terminal.press(".").sees("ring 2 holds 2 fish under size 2");
    terminal.press(".").sees("2 fish tie in one row: 0,0 is leftmost | paused at 4/s");
    assert_snapshot!(terminal.parser.screen().contents());
    terminal
        .press("..")
        .sees("it eats the fish at 0,0")
        .sees("time 2, size 2, grows after 1 more meal");
    terminal.press(".....").sees("grows to size 3").press("f").sees("the answer is 4");
    assert_eq!(terminal.press("q").ends().exit_code(), 0);
    assert_eq!(terminal.parser.screen().contents().trim(), "4");
}

#[test]
fn a_signal_restores_the_terminal_too() {
    let folder = Folder::new();
    for signal in ["TERM", "HUP"] {
        let mut terminal = Terminal::start(&folder, "path cellar.txt --watch");
        let id = terminal.sees("Searching").child.process_id().unwrap();
        let kill =
            std::process::Command::new("sh").args(["-c", &format!("kill -{signal} {id}")]).status();
        assert!(kill.unwrap().success());
        assert!(terminal.ends().signal().is_some());
    }
}

#[test]
fn a_line_at_any_angle_follows_the_edits() {
    let folder = Folder::new().with("hall.txt", ".....\nS...E\n.....\n");
    let mut terminal = Terminal::start(&folder, "path hall.txt --moves any --watch");
    let lines_crossed = |screen: &vt100::Screen| {
        screen.contents().lines().filter(|line| line.contains('*')).count()
    };
    terminal.sees("cost 4").until(|screen| lines_crossed(screen) == 1);
    terminal.press("w").sees("cost 4.16").until(|screen| lines_crossed(screen) > 1).press("qq");
    assert_eq!(terminal.ends().exit_code(), 0);
}

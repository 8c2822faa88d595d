use leewave::forage::Board;
use leewave_formats::{Error, Reader};

use crate::says;

fn board(text: &str) -> Result<Board, Error> {
    Reader::new().read_board(text.as_bytes(), "board").map(|(board, _)| board)
}

#[test]
fn layouts_are_tried_in_order() {
    for (text, rows, cols) in [
        ("2\n9 1\n0 3\n", 2, 2),
        ("2 9 1 0 3", 2, 2),
        ("2 9\n1 0 3\n", 2, 2),
        ("1 4\n9 1 0 3\n", 1, 4),
        ("4 1\r\n\r\n9\r\n1\r\n0\r\n3\r\n", 4, 1),
        ("9,1\n0,3\n", 2, 2),
        ("Sample board number 1\n2\n9 1.0\n0 3\n", 2, 2),
    ] {
        assert_eq!(
            board(text).unwrap(),
            Board::from_numbers(rows, cols, &[9, 1, 0, 3]).unwrap(),
            "{text:?}"
        );
    }
}

#[test]
fn errors_say_where() {
    says(board("2\n0 1\n1 0\n"), "no shark");
    says(board("2\n9 1\n1 9\n"), "line 3, column 3");
    says(board("2\n9 cod\n1 0\n"), "line 2, column 3: 'cod'");
    says(board("cod 0\n9 0\n1 0\n"), "'cod'");
    says(board("2\n9 -1\n1 0\n"), "'-1'");
    says(board("3\n0 0 1\n0 9 0\n"), "needs 9 numbers, but 6 follow");
    says(board("3 0 0 1 0 9\n"), "cut off");
    says(board("0 0 1\n0 9\n0 0 0\n"), "line 2");
    says(board("2000000\n9 1\n"), "--max-cells");
}

use std::fs;
use std::io::{self, Write};

use leewave::forage::Board;
use leewave::{Cell, Grid};
use leewave_formats::{Reader, write, write_file};
use proptest::prelude::*;

use crate::{reads, says, sketch};

fn written(fill: impl FnOnce(&mut Vec<u8>) -> io::Result<()>) -> Vec<u8> {
    let mut out = Vec::new();
    fill(&mut out).unwrap();
    out
}

proptest! {
    #[test]
    fn grids_come_back(rows in 1..5_usize, cols in 1..70_usize, walls in prop::collection::vec(any::<bool>(), 280)) {
        let grid = Grid::from_walls(rows, cols, &walls[..rows * cols]).unwrap();
        let start = Cell::new(rows - 1, 0);
        let map = reads(&Reader::new(), written(|out| write::grid(out, &grid, &[start], &[])), &sketch(&grid));
        prop_assert_eq!(map.starts, Vec::from_iter(grid.is_free(start).then_some(start)));
    }

    #[test]
    fn boards_come_back(rows in 1..6_usize, cols in 1..6_usize, mut numbers in prop::collection::vec(0..9_u32, 25)) {
        numbers[rows * cols / 2] = 9;
        let board = Board::from_numbers(rows, cols, &numbers[..rows * cols]).unwrap();
        let text = written(|out| write::board(out, &board));
        prop_assert_eq!(Reader::new().read_board(&text[..], "board").unwrap().0, board);
    }
}

#[test]
fn arrays() {
    let (grid, values) = (Grid::new(2, 3).unwrap(), [0.0, 1.0, f64::INFINITY, 4.5, 2.0, 1.0]);
    let text = written(|out| write::array_csv(out, &grid, values.into_iter()));
    assert_eq!(text, b"0,1,inf\n4.5,2,1\n");
    let array = written(|out| write::array_npy(out, &grid, values.into_iter()));
    assert_eq!(array.len(), 128 + 6 * 8);
    reads(&Reader::new().costs(true).wall("0"), array, "#.#/(4.5)(2).");
}

#[test]
fn a_file_is_whole_or_untouched() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("out.txt");
    write_file(&file, &[], |out| out.write_all(b"first")).unwrap();
    let fails_halfway = |out: &mut io::BufWriter<_>| {
        out.write_all(&[0; 1 << 17]).and(Err(io::Error::other("full")))
    };
    says(write_file(&file, &[], fails_halfway), "full");
    says(
        write_file(folder.path().join("./out.txt"), std::slice::from_ref(&file), |_| Ok(())),
        "an input",
    );
    says(write_file(folder.path().join("missing/out.txt"), &[], |_| Ok(())), "cannot write");
    assert_eq!(fs::read(&file).unwrap(), b"first");
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}

#[cfg(unix)]
#[test]
fn links_and_permissions_survive() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let folder = tempfile::tempdir().unwrap();
    let (file, link) = (folder.path().join("file"), folder.path().join("link"));
    fs::write(&file, "first").unwrap();
    fs::set_permissions(&file, fs::Permissions::from_mode(0o640)).unwrap();
    symlink(&file, &link).unwrap();
    says(write_file(&link, std::slice::from_ref(&file), |_| Ok(())), "an input");
    write_file(&link, &[], |out| out.write_all(b"second")).unwrap();
    assert_eq!(fs::read(&file).unwrap(), b"second");
    assert_eq!(fs::metadata(&file).unwrap().permissions().mode() & 0o777, 0o640);
}

#[cfg(unix)]
#[test]
fn a_link_to_a_missing_file_is_followed_and_a_circle_of_links_is_refused() {
    use std::os::unix::fs::symlink;
    let folder = tempfile::tempdir().unwrap();
    let [link, circle, file] = ["link", "circle", "file"].map(|name| folder.path().join(name));
    symlink("file", &link).unwrap();
    write_file(&link, &[], |out| out.write_all(b"new")).unwrap();
    assert!(link.is_symlink());
    assert_eq!(fs::read(file).unwrap(), b"new");
    symlink("circle", &circle).unwrap();
    says(write_file(&circle, &[], |_| Ok(())), "symbolic links");
}

#[cfg(target_os = "linux")]
#[test]
fn an_unfinished_file_has_no_name_and_is_no_more_open_than_its_target() {
    use std::os::unix::fs::PermissionsExt;
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("secret");
    fs::write(&file, "first").unwrap();
    fs::set_permissions(&file, fs::Permissions::from_mode(0o600)).unwrap();
    let look_round = |out: &mut io::BufWriter<fs::File>| {
        assert_eq!(out.get_ref().metadata()?.permissions().mode() & 0o777, 0o600);
        assert_eq!(fs::read_dir(folder.path())?.count(), 1);
        out.write_all(b"second")
    };
    write_file(&file, &[], look_round).unwrap();
    assert_eq!(fs::read(&file).unwrap(), b"second");
}

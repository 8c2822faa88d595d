//! Measurements that need a process of their own, such as one at another SIMD level.

use std::process::{Command, Stdio};

use crate::Settings;

/// Runs `section` in a new process with `Settings::child` set to `job`, and returns the numbers
/// that it prints.
pub fn run(settings: &Settings, section: &str, job: &str, (name, value): (&str, &str)) -> Vec<f64> {
    let output = Command::new(std::env::current_exe().expect("the benchmark's own path"))
        .args([section, "--child", job])
        .args(["--queries", &settings.queries.to_string()])
        .args(["--rounds", &settings.rounds.to_string()])
        .env(name, value)
        .stderr(Stdio::inherit())
        .output()
        .expect("a child process");
    assert!(output.status.success(), "measuring {job} failed");
    let text = String::from_utf8_lossy(&output.stdout);
    text.split_whitespace().map(|number| number.parse().expect("a number")).collect()
}

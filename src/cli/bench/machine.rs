//! What the figures were measured on.

use std::env::consts::ARCH;
use std::fs;
use std::process::Command;
use std::time::{Duration, Instant};

use rayon::ThreadPool;

use super::timer::{on_thread, on_wall};
use crate::Cpu;

/// Whether other work takes over a quarter of the cores' time.
pub fn is_busy(pool: &ThreadPool) -> bool {
    let spin = || {
        let start = Instant::now();
        while start.elapsed() < Duration::from_millis(50) {}
    };
    let shares = pool.broadcast(|_| {
        let (wall, (running, ())) = on_wall(|| on_thread(spin));
        running / wall
    });
    shares.iter().sum::<f64>() < 0.75 * shares.len() as f64
}

pub fn describe(threads: usize) -> String {
    let cpu = cpu_name().unwrap_or_else(|| format!("an {ARCH} CPU"));
    let threads = if threads == 1 { "1 thread".to_owned() } else { format!("{threads} threads") };
    let build = if cfg!(debug_assertions) { "; a debug build, so far too slow" } else { "" };
    format!("{}, {} code, {threads} for the batch{build}", cpu.trim(), Cpu::detect().name())
}

fn cpu_name() -> Option<String> {
    if cfg!(target_os = "macos") {
        let name = Command::new("sysctl").args(["-n", "machdep.cpu.brand_string"]).output().ok()?;
        String::from_utf8(name.stdout).ok()
    } else if cfg!(windows) {
        std::env::var("PROCESSOR_IDENTIFIER").ok()
    } else {
        let facts = fs::read_to_string("/proc/cpuinfo").ok()?;
        let model = facts.lines().find(|line| line.starts_with("model name"))?;
        Some(model.split_once(':')?.1.to_owned())
    }
}

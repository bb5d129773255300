//! The sweep as two maps: the time of `solve`, and its speed over `Naive`.

const CELL: usize = 5;
const TOP: usize = 40;
const BOTTOM: usize = TOP + 64 * CELL;
const COLOURS: [&str; 7] =
    ["#fff7d6", "#fee391", "#fec44f", "#fe9929", "#e0620d", "#a63603", "#5c2204"];

/// `times[key - 1][lock - 1]` holds the nanoseconds of `Naive` and of `solve`.
pub fn draw(times: &[Vec<[f64; 2]>]) -> String {
    let time =
        map(50, "Nanoseconds for solve", [40, 60, 100, 200, 400, 800], times, |[_, solve]| solve);
    let speed =
        map(460, "Speed over Naive", [10, 30, 100, 300, 1000, 3000], times, |[naive, solve]| {
            naive / solve
        });
    format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="820" height="450" font-family="sans-serif" font-size="12" shape-rendering="crispEdges">
<rect width="820" height="450" fill="white"/>
{time}{speed}</svg>
"#
    )
}

fn text(x: usize, y: usize, words: impl std::fmt::Display) -> String {
    format!("<text x=\"{x}\" y=\"{y}\" text-anchor=\"middle\">{words}</text>\n")
}

/// One map, with a colour between each two of `steps`.
fn map(
    left: usize,
    title: &str,
    steps: [u32; 6],
    times: &[Vec<[f64; 2]>],
    value: fn([f64; 2]) -> f64,
) -> String {
    let mut paths = COLOURS.map(|_| String::new());
    for (key, row) in times.iter().enumerate() {
        let colours: Vec<usize> = row
            .iter()
            .map(|&times| steps.partition_point(|&step| f64::from(step) <= value(times)))
            .collect();
        let mut x = left;
        for run in colours.chunk_by(PartialEq::eq) {
            let width = run.len() * CELL;
            paths[run[0]] += &format!("M{x} {}h{width}v-{CELL}H{x}", BOTTOM - key * CELL);
            x += width;
        }
    }
    let mut svg =
        text(left + 32 * CELL, TOP - 14, title) + &text(left + 32 * CELL, BOTTOM + 34, "lock side");
    svg += &text(left - 22, TOP - 6, "key side");
    for (index, (path, colour)) in paths.iter().zip(COLOURS).enumerate() {
        let x = left + 20 + 40 * index;
        svg += &format!("<path fill=\"{colour}\" d=\"{path}M{x} {}h40v12H{x}\"/>\n", BOTTOM + 48);
        svg.extend(steps.get(index).map(|step| text(x + 40, BOTTOM + 76, step)));
    }
    for side in [1, 8, 16, 24, 32, 40, 48, 56, 64] {
        svg += &text(left + side * CELL - CELL / 2, BOTTOM + 16, side);
        svg += &text(left - 12, BOTTOM + 7 - side * CELL, side);
    }
    svg
}

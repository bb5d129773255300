//! Following code from its first token to its last: its blocks, assignments, loops and calls.

use super::calls::{Call, Problem, items};
use super::lexer::{Lexer, Token, TokenKind};
use super::scope::{Ends, Holds, Runs, Scope, Scopes, Unknown};
use crate::Part;
use crate::cli::input::{MAX_NESTING, lines, literal, names};

const BRANCHES: &str =
    "if elif else unless guard switch when match case try except catch with class";
const LOOPS: &str = "for while do";
const BEFORE_VALUES: &str = "assert return await yield not and or in if elif else while guard";
const DEFINES: &str = "def function fun func fn";
/// No head of an assignment, a loop or a function has more tokens.
const LONGEST_HEAD: usize = 64;

/// What code does with its literals.
pub struct Code<'a> {
    pub calls: Vec<Call>,
    /// The places of the tables among it.
    pub tables: Vec<u32>,
    /// How many grids, and lists in the heads of loops, stand outside the calls.
    pub literals: usize,
    pub scopes: Scopes<'a>,
    /// Whether `solution` is defined with the lock before the key.
    pub takes_lock_first: bool,
    /// The first statement that changes a grid's variable, or computes a key or a lock.
    pub first_change: Option<Token<'a>>,
    lexer: Lexer<'a>,
    /// The last token, and the one before it.
    behind: [Token<'a>; 2],
    /// The first token of the current statement, once it has one, and the indent of its line.
    first: Option<Token<'a>>,
    indent: usize,
    /// Where the last `if (a)` or `else` ended. It governs the next line, however that is indented.
    head_end: u32,
}

impl<'a> Code<'a> {
    /// The error is the place where brackets or blocks nest too deep.
    pub fn follow(lexer: Lexer<'a>) -> Result<Self, u32> {
        // All the room at once, since growing would take up to three times as much.
        let most_calls = memchr::memmem::find_iter(lexer.reader.text, b"solution").count();
        let mut code = Self {
            calls: Vec::with_capacity(most_calls),
            tables: Vec::new(),
            literals: 0,
            scopes: Scopes::default(),
            takes_lock_first: false,
            first_change: None,
            lexer,
            behind: [Token::NONE; 2],
            first: None,
            indent: 0,
            head_end: u32::MAX,
        };
        while let Some(token) = code.lexer.next() {
            code.literals += usize::from(matches!(token.kind, TokenKind::Grid | TokenKind::Broken));
            code.step(token);
            code.behind = [token, code.behind[0]];
            if code.scopes.open.len() > 2 * MAX_NESTING {
                return Err(token.at);
            }
        }
        Ok(code)
    }

    fn step(&mut self, token: Token<'a>) {
        let innermost = self.scopes.open.iter().rposition(|it| !matches!(it.ends, Ends::Dedent(_)));
        let in_brackets = innermost.is_some_and(|at| self.scopes.open[at].ends == Ends::Bracket);
        let (last, first) = (self.behind[0], self.first.unwrap_or(token));
        match (token.kind, token.text) {
            (TokenKind::LineEnd, _) if in_brackets || last.end() == self.head_end => {}
            (TokenKind::LineEnd, _) => self.first = None,
            _ if self.first.is_none() && !in_brackets && self.statement(token) => {}
            (TokenKind::Word, b"solution") if self.call(token) => {}
            // The loop of a comprehension runs before the call that stands in it.
            (TokenKind::Word, b"for") if in_brackets => {
                let call = self.calls.last().map_or(0, |call| call.at);
                let around = self.scopes.open.last_mut().filter(|it| it.at < call);
                around.into_iter().for_each(|scope| scope.runs = Runs::AnyTime);
            }
            (TokenKind::Word, b"lambda") => {
                self.open(token, Runs::AnyTime, Ends::Dedent(self.indent));
                let head = self.lexer.take(LONGEST_HEAD).take_while(|it| !it.is(": ="));
                self.scopes
                    .open
                    .last_mut()
                    .into_iter()
                    .for_each(|it| it.names.extend(head.clone().map(|it| it.text)));
            }
            (_, b"=>") if last.kind == TokenKind::Word => {
                self.open(token, Runs::AnyTime, Ends::Dedent(self.indent))
            }
            (TokenKind::Word, _) if self.for_each(token).is_some() => {}
            (TokenKind::Word, _) => _ = self.scopes.mention(token),
            (TokenKind::Open, b"(") if self.function(token).is_some() => {}
            (TokenKind::Open, b"{") if self.is_block(in_brackets) => {
                let is_head = |it: &&mut Scope<'_>| it.at >= first.at || first.at == token.at;
                match self.scopes.open.last_mut().filter(is_head) {
                    Some(Scope { ends: ends @ Ends::Dedent(_), .. }) => *ends = Ends::Brace,
                    // It may be a lambda.
                    _ => self.open(token, Runs::Again, Ends::Brace),
                }
                self.first = None;
            }
            (TokenKind::Open, _) => self.open(token, Runs::Once, Ends::Bracket),
            (TokenKind::Close, _) => {
                let Some(closed) = innermost.and_then(|at| self.scopes.open.drain(at..).next())
                else {
                    return;
                };
                if closed.ends == Ends::Brace {
                    self.first = None;
                } else if first.is("if for while") && closed.at <= first.end() + 1 {
                    self.head_end = token.end();
                }
            }
            (TokenKind::Table, _) => self.tables.push(token.at),
            (_, b"```") => (self.scopes.open, self.first) = (Vec::new(), None),
            (_, b";") if !in_brackets => {
                // A declaration, or a function of one expression.
                self.scopes.open.pop_if(|it| it.runs == Runs::AnyTime && it.at >= first.at);
                self.first = None;
            }
            _ => {}
        }
    }

    fn open(&mut self, token: Token<'a>, runs: Runs, ends: Ends) {
        self.scopes.open.push(Scope { at: token.at, runs, ends, names: Vec::new() });
    }

    /// Whether a brace holds statements, and not data.
    fn is_block(&self, in_brackets: bool) -> bool {
        match self.behind[0] {
            _ if self.lexer.is_in_string() => false,
            last @ Token { kind: TokenKind::Mark, .. } => last.is("=> -> > ; ?"),
            Token { kind: TokenKind::Open | TokenKind::LineEnd, .. } => !in_brackets,
            last => !last.is("in of return"),
        }
    }

    /// Starts a statement, and returns whether its first token has been dealt with.
    fn statement(&mut self, token: Token<'a>) -> bool {
        self.first = Some(token);
        if self.behind[0].kind == TokenKind::LineEnd && token.text != b"{" {
            let line = lines::before(self.lexer.reader.text, token.at as usize, names::LONGEST);
            let spaces = line.iter().take_while(|byte| byte.is_ascii_whitespace());
            self.indent = spaces.map(|&byte| if byte == b'\t' { 8 } else { 1 }).sum();
            let is_over =
                |it: &mut Scope<'_>| matches!(it.ends, Ends::Dedent(by) if by >= self.indent);
            while self.scopes.open.pop_if(is_over).is_some() {}
        }
        if token.kind != TokenKind::Word {
            return false;
        }
        let rest = self.lexer.reader.rest();
        if (token.is(BRANCHES) || token.is(LOOPS)) && !rest.trim_ascii_start().starts_with(b"=") {
            let pairs = (token.text == b"for").then(|| self.for_head()).flatten();
            let runs = if token.is(LOOPS) { Runs::Again } else { Runs::Once };
            self.open(token, runs, Ends::Dedent(self.indent));
            pairs.into_iter().for_each(|(names, list)| self.bind(&names, list));
            self.head_end = if token.text == b"else" { token.end() } else { self.head_end };
            return true;
        }
        let is_changed = matches!(rest, [b'[' | b'.', ..]) && !rest.starts_with(b".forEach");
        if is_changed && self.scopes.mention(token) {
            self.first_change.get_or_insert(token);
        }
        self.assignment(token).is_some()
    }

    /// Takes `a = LITERAL` with any type, `a, b = LITERAL, LITERAL`, and C++'s `T a{LITERAL}`.
    fn assignment(&mut self, first: Token<'a>) -> Option<()> {
        let is_head = |it: &Token<'_>| it.kind == TokenKind::Word || it.is("[ ] < > , : :: . & ?");
        let (mut head, mut ahead) = (vec![first], self.lexer);
        head.extend(std::iter::from_fn(|| ahead.next_if(is_head)).take(LONGEST_HEAD));
        let targets = targets(&head)?;
        let is_declared = matches!(head[..], [.., kind, _] if kind.text == b">");
        ahead.next_if(|it| it.is("= :=")).map(drop).or(is_declared.then_some(()))?;

        let (mut list, mut grids) = (ahead, Vec::new());
        while let grid @ Token { kind: TokenKind::Grid, .. } = ahead.next_past_lines() {
            grids.push(grid);
            if grids.len() == targets.len() || ahead.next_if(|it| it.text == b",").is_none() {
                break;
            }
        }
        if grids.len() == targets.len() && ahead.ends_statement() {
            self.literals += grids.len();
            targets
                .iter()
                .zip(grids)
                .for_each(|(&it, grid)| self.scopes.set(it, grid.at, Holds::Grid));
            // `a = LITERAL, b = LITERAL` goes on as a new statement.
            self.first = self.first.filter(|_| ahead.next_if(|it| it.text == b",").is_none());
            self.lexer = ahead;
            return Some(());
        }
        let is_literal = matches!(list.peek().kind, TokenKind::Grid | TokenKind::Broken);
        for &target in &targets {
            let stem = target.text.split(u8::is_ascii_digit).next().unwrap_or_default();
            let is_named = names::part(stem).is_some()
                && !stem.ends_with(b"s")
                && !self.scopes.is_in_function();
            if (self.scopes.mention(target) || is_named) && !is_literal {
                self.first_change.get_or_insert(target);
            }
            (target.text == b"solution").then(|| self.define_solution(target));
        }
        if let (&[name], Some(at)) = (&targets[..], list.open_list().filter(|_| !is_literal)) {
            self.scopes.set(name, at, Holds::List);
        }
        None
    }

    /// Looks at the names of the parameters, which follow `name`.
    fn define_solution(&mut self, name: Token<'a>) {
        let text = &self.lexer.reader.text[name.end() as usize..];
        let mut heads = text[..text.len().min(names::LONGEST)].split(|it| b"){;".contains(it));
        let head = heads.next().unwrap_or_default();
        let mut parameters = head.split(|&byte| byte == b',');
        let mut next =
            || names::mentions(lines::split(parameters.next()?.trim_ascii()).next()?).next();
        let [first, second] = [next(), next()].map(|mention| mention.map(|it| it.1));
        self.takes_lock_first |= first == Some(Part::Lock) || second == Some(Part::Key);
    }

    /// The tokens inside the parenthesis just opened at `ahead`, if they are a function's parameters.
    fn parameters(
        &self,
        ahead: &mut Lexer<'a>,
        [name, before]: [Token<'a>; 2],
    ) -> Option<Vec<Token<'a>>> {
        let mut depth = (!literal::is_next(ahead.reader)).then_some(1)?;
        let inside = ahead.take(4 * LONGEST_HEAD).take_while(|token| {
            depth += token.nesting();
            depth > 0 && token.kind != TokenKind::Grid
        });
        let (inside, mut after) = (Vec::from_iter(inside), *ahead);
        let next = (depth == 0).then(|| after.next_past_lines())?;
        let is_head = self.first.is_some_and(|it| !it.is(BRANCHES) && !it.is(LOOPS))
            && (next.is("{ throws const") || next.text == b":" && after.nth(1)?.text == b"{");
        let is_function = match name.text {
            _ if name.is(DEFINES) || before.is(DEFINES) => true,
            b"solution" => is_head || before.is("bool boolean Boolean int void auto"),
            _ if name.kind != TokenKind::Word => next.is("=> ->"),
            _ => is_head && (before.kind == TokenKind::Word || before.is("> ] & * ::")),
        };
        is_function.then_some(inside)
    }

    /// Takes the head of a function, if this parenthesis opens its parameters.
    fn function(&mut self, open: Token<'a>) -> Option<()> {
        let mut ahead = self.lexer;
        let inside = self.parameters(&mut ahead, self.behind)?;
        let name = self.behind[usize::from(self.behind[0].text == b"=")];
        let mut names = Vec::from_iter((name.text == b"solution").then_some(name.text));
        for parameter in inside.split(|token| token.text == b",") {
            let mut tokens = parameter.iter();
            names.extend(tokens.by_ref().map(|it| it.text).take_while(|&it| it != b"="));
            tokens.for_each(|&default| _ = self.scopes.mention(default));
        }
        (name.text == b"solution").then(|| self.define_solution(name));
        self.scopes.functions.extend((!name.is(DEFINES)).then_some(name.text));
        let ends = Ends::Dedent(self.indent);
        self.scopes.open.push(Scope { at: open.at, runs: Runs::AnyTime, ends, names });
        self.lexer = ahead;
        Some(())
    }

    /// Takes a call of `solution`, whose name has just been passed.
    fn call(&mut self, name: Token<'a>) -> bool {
        let mut ahead = self.lexer;
        let has_arguments = ahead.reader.eat(b'(') && !{ ahead }.reader.eat(b')');
        if !has_arguments || self.parameters(&mut { ahead }, [name, self.behind[0]]).is_some() {
            return false;
        }
        let arguments = items(&mut ahead);
        let call = Call::new(name, arguments.as_deref(), ahead.reader.text, &mut self.scopes);
        for computed in arguments.iter().flatten().filter(|it| it.is_computed()) {
            let tokens =
                ahead.moved_to(computed.tokens[0].at).take_while(|it| it.at < computed.end);
            tokens.for_each(|token| _ = self.scopes.mention(token));
        }
        // A solution may call itself, and a sentence may speak of `solution(key, lock)`.
        let is_recursion = self.scopes.open.iter().any(|it| it.names.first() == Some(&name.text));
        let last = self.behind[0];
        let is_prose = last.text == b"`" || last.kind == TokenKind::Word && !last.is(BEFORE_VALUES);
        let has_grid =
            memchr::memchr2(b'[', b'{', &ahead.reader.text[name.at as usize..ahead.reader.at])
                .is_some();
        let mut words = arguments.iter().flatten().map(|it| it.tokens[0].text);
        let is_set = words.any(|word| self.scopes.first_mention(word).is_some());
        match call.operands {
            Err(_) if is_recursion => {}
            Err(Problem::NotTwo | Problem::Unknown(_, Unknown::NotSet))
                if is_prose && !has_grid && !is_set => {}
            _ => self.calls.push(call),
        }
        self.lexer = ahead;
        true
    }

    /// Takes `a, b in LIST` and its spellings in other languages, and gives the names and the list.
    fn for_head(&mut self) -> Option<(Vec<Token<'a>>, u32)> {
        let mut ahead = self.lexer;
        let mut names = pattern(&mut ahead, "in of :");
        let mut ends = ": ) {";
        if ahead.reader.skip_blanks().rest().starts_with(b"enumerate(") {
            (_, ends) = (ahead.nth(1), ") ,");
            names.drain(..names.len().min(1));
        }
        let list = match ahead.next_if(|it| it.kind == TokenKind::Word) {
            Some(name) => ahead.peek().is(ends).then(|| self.list(name))??,
            None => ahead.skip_list().filter(|_| ahead.peek().is(ends))?,
        };
        ahead.next_if(|it| it.text == b")");
        self.literals += 1;
        self.lexer = ahead;
        Some((names, list))
    }

    /// Takes `LIST.forEach(([a, b]) =>`, once LIST has been passed.
    fn for_each(&mut self, list: Token<'a>) -> Option<()> {
        let mut ahead = self.lexer;
        let open = ahead.reader.rest().starts_with(b".forEach(([").then(|| ahead.nth(2))??;
        let (names, list) = (pattern(&mut ahead, "=>"), self.list(list)?);
        self.open(open, Runs::Again, Ends::Bracket);
        self.bind(&names, list);
        self.lexer = ahead;
        Some(())
    }

    /// The place of the list that a name was set to, if that was all of the assignment.
    fn list(&mut self, name: Token<'a>) -> Option<u32> {
        let list = self.scopes.get(name).ok().filter(|it| it.holds == Holds::List)?;
        let mut ahead = self.lexer.moved_to(list.at);
        ahead.skip_list().filter(|_| ahead.ends_statement())
    }

    fn bind(&mut self, names: &[Token<'a>], list: u32) {
        for (index, &name) in (0..).zip(names) {
            let holds = if names.len() == 1 { Holds::Records } else { Holds::Items(index) };
            self.scopes.set(name, list, holds);
        }
    }
}

/// Passes the names that a loop sets, and the first of `ends` after them.
fn pattern<'a>(ahead: &mut Lexer<'a>, ends: &str) -> Vec<Token<'a>> {
    let head = ahead.take(LONGEST_HEAD).take_while(|it| !it.is(ends));
    head.filter(|it| it.kind == TokenKind::Word && !it.is("const let var val auto")).collect()
}

/// The names that the head of an assignment sets. `a.b` and `a[0]` are none.
fn targets<'a>(head: &[Token<'a>]) -> Option<Vec<Token<'a>>> {
    let mut declared = head.split(|it| it.text == b":").next()?;
    // The sizes of `int a[3][3]`.
    while declared.last()?.text == b"]" {
        declared = &declared[..declared.iter().rposition(|it| it.text == b"[")?];
        (declared.len() > 1).then_some(())?;
    }
    match *declared {
        [first, comma, second] if comma.text == b"," => Some(vec![first, second]),
        [.., before, _] if before.kind != TokenKind::Word && !before.is("> ] &") => None,
        [.., name] => (name.kind == TokenKind::Word).then(|| vec![name]),
        [] => None,
    }
}

//! Recognises code and data that stand without a fence.

use super::line::Line;

/// The index of the last line of the code that starts on the first of these lines, if any does.
pub fn extent(text: &str, lines: &[Line]) -> Option<usize> {
    let first = lines.first()?.content.of(text);
    if starts_data(first) {
        Some(data_extent(text, lines))
    } else {
        // A lone comment is a note among the instructions.
        let is_note = first.starts_with("// ")
            && !lines
                .get(1)
                .is_some_and(|next| is_statement(next.content.of(text)) || starts_data(next.content.of(text)));
        (is_statement(first) && !is_note).then(|| program_extent(text, lines))
    }
}

fn starts_data(line: &str) -> bool {
    if !line.starts_with(['{', '[']) {
        return false;
    }
    let inside = line.trim_start_matches(['{', '[', ' ']);
    let has_key = inside.starts_with(['"', '\'']) && inside.contains(':');
    inside.is_empty() || has_key || line.starts_with("[\"")
}

/// Data ends where its brackets are closed or, since an example can be broken, where prose starts again.
fn data_extent(text: &str, lines: &[Line]) -> usize {
    let (mut depth, mut last) = (0, 0);
    for (index, line) in lines.iter().enumerate().filter(|(_, line)| !line.content.is_empty()) {
        let content = line.content.of(text);
        let is_data = content.starts_with(['"', '\'', '{', '}', '[', ']', '/', '.', '…', '“'])
            || content.ends_with([',', '{', '[', '"'])
            || line.indent > lines[0].indent;
        if index > 0 && !is_data {
            break;
        }
        last = index;
        depth += bracket_balance(content);
        if depth <= 0 {
            break;
        }
    }
    last
}

fn bracket_balance(line: &str) -> isize {
    let (mut balance, mut in_string, mut bytes) = (0, false, line.bytes());
    while let Some(byte) = bytes.next() {
        match byte {
            b'\\' => _ = bytes.next(),
            b'"' => in_string = !in_string,
            b'{' | b'[' if !in_string => balance += 1,
            b'}' | b']' if !in_string => balance -= 1,
            _ => {}
        }
    }
    balance
}

fn program_extent(text: &str, lines: &[Line]) -> usize {
    let mut last = 0;
    for (index, line) in lines.iter().enumerate().skip(1).filter(|(_, line)| !line.content.is_empty()) {
        let content = line.content.of(text);
        if !(line.indent > lines[0].indent || is_statement(content) || content.starts_with(['}', ')', ']'])) {
            break;
        }
        last = index;
    }
    last
}

fn is_statement(line: &str) -> bool {
    let starts_as_code = line.starts_with(|c: char| c.is_ascii_lowercase() || matches!(c, '/' | '$' | '#' | '@' | '>'));
    if !starts_as_code || line.ends_with(['.', '。']) {
        return false;
    }
    let name_len = line.bytes().take_while(|byte| byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'.')).count();
    let (name, rest) = line.split_at(name_len);
    match name {
        "" => ["// ", "/* ", "/**", "$ ", "#!/", "#include", ">>> "].iter().any(|start| line.starts_with(start)),
        "import" | "package" | "using" => rest.split(' ').count() <= 4 || rest.contains(['\'', '"', ';', '{']),
        "from" => rest.split(' ').nth(2) == Some("import"),
        "def" | "fn" | "func" | "function" | "async" => rest.contains('('),
        "class" => rest.ends_with([':', '{']),
        "const" | "let" | "var" | "export" | "type" if rest.contains('=') => true,
        _ => {
            let is_call = rest.starts_with('(') && rest.ends_with([')', '(']) && !rest.starts_with("(s)");
            is_call || rest.starts_with(" = ") || rest.ends_with(" {") || rest.ends_with(");")
        }
    }
}

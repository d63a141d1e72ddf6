//! Classic scripts, and the code given to `eval` and `Function`.

use oxc::{
    allocator::Allocator,
    ast::ast::{Expression, Program, Statement},
    span::{GetSpan, SourceType},
};

use crate::{Code, SyntaxError, error::Fault, mend, syntax};

/// Mends a classic script. `file` names it in errors and is what its `import()` calls resolve from.
pub fn script(source: &str, file: &str) -> Result<Code, SyntaxError> {
    mend_script(Code::new(source, file))
}

pub(crate) fn mend_script(code: Code) -> Result<Code, SyntaxError> {
    let marks_calls = is_users(code.file());
    mended(code, marks_calls, |_| Ok(()))
}

/// Mends code that a program made while running.
pub fn generated_script(source: &str, file: &str) -> Result<Code, SyntaxError> {
    mended(Code::new(source, file), false, |_| Ok(()))
}

/// The script that evaluates to `new Function(parameters, body)`, where `keyword` is `function`, `async function*`…
pub fn function(keyword: &str, parameters: &str, body: &str, file: &str) -> Result<Code, SyntaxError> {
    let head = format!("({keyword} anonymous({parameters}\n) ");
    mended(Code::new(&format!("{head}{{\n{body}\n}})"), file), false, |program| {
        if let [Statement::ExpressionStatement(statement)] = &program.body[..]
            && let Expression::FunctionExpression(_) = statement.expression.without_parentheses()
        {
            return Ok(());
        }
        Err(Fault::new(program.body.last().map_or(0, |last| last.span().start), "Unexpected token"))
    })
}

/// Whether the file is the user's own, where exact positions are worth a little time.
pub(crate) fn is_users(file: &str) -> bool {
    !file.contains("node_modules")
}

fn mended(
    mut code: Code,
    marks_calls: bool,
    check: impl FnOnce(&Program<'_>) -> Result<(), Fault>,
) -> Result<Code, SyntaxError> {
    let allocator = Allocator::default();
    let mends = syntax::parse(&allocator, code.text(), SourceType::script())
        .and_then(|parsed| {
            check(&parsed.program)?;
            let mends = mend::mend(&parsed.program, code.file(), marks_calls, false)?;
            syntax::scopes(&parsed.program).map(|_| mends)
        })
        .map_err(|fault| code.error(fault))?;
    code.classes = mends.classes.into();
    code.push(mends.edits.apply(code.text()));
    Ok(code)
}

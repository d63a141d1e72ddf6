//! Lays out HTML as `wrapper.html()` of Vue Test Utils 1.3 does. Snapshots hold this layout, quirks included.
//!
//! ```text
//! <ul><li>a <b>b</b></li></ul>   →   <ul>
//!                                      <li>a <b>b</b></li>
//!                                    </ul>
//! ```
//!
//! The behaviour is that of `pretty` 2.0 over js-beautify, as bundled in
//! <https://www.npmjs.com/package/@vue/test-utils/v/1.3.6>, except that the text of a `<script>` is only re-indented.

mod css;
mod embedded;
mod layout;
mod lines;
mod tag;
mod tokens;

/// Breaks markup into indented lines.
pub fn pretty(html: &str) -> String {
    let Some(at) = html.find('\r') else { return layout::lay_out(html) };
    // The first line break decides the kind of all of them.
    let line_break = match html[..at].contains('\n') {
        true => "\n",
        false if html[at..].starts_with("\r\n") => "\r\n",
        false => "\r",
    };
    layout::lay_out(&html.replace("\r\n", "\n").replace('\r', "\n")).replace('\n', line_break)
}

/// JavaScript's `\s`.
fn is_space(c: char) -> bool {
    c == '\u{feff}' || (c.is_whitespace() && c != '\u{85}')
}

#[cfg(test)]
mod tests {
    use super::pretty;

    #[test]
    fn blocks_break_and_inline_elements_do_not() {
        assert_eq!(pretty("<ul><li>a <b>b</b></li></ul>"), "<ul>\n  <li>a <b>b</b></li>\n</ul>");
        assert_eq!(pretty("<p>a<div>b</div></p>"), "<p>a<div>b</div>\n</p>");
        assert_eq!(pretty("<div><!----><input></div>"), "<div>\n  <!----><input></div>");
    }

    #[test]
    fn some_elements_keep_their_content() {
        let kept = "<div><span>a   <div>b</div></span></div>";
        assert_eq!(pretty(kept), kept);
        assert_eq!(pretty("<div><pre>\n a\n  b</pre></div>"), "<div><pre>\n a\n  b</pre>\n</div>");
    }

    #[test]
    fn line_breaks_in_text_stay() {
        assert_eq!(pretty("<p>\n      a   b\n\n c</p>"), "<p>\n  a b\n\n  c</p>");
        assert_eq!(pretty("<div>\r\n<p>a</p></div>"), "<div>\r\n  <p>a</p>\r\n</div>");
    }

    #[test]
    fn style_sheets_are_laid_out() {
        assert_eq!(
            pretty("<style>a,b>i{color:red;top:0}p{}</style>"),
            "<style>\n  a,\n  b>i {\n    color: red;\n    top: 0\n  }\n\n  p {}\n</style>"
        );
    }

    #[test]
    fn unfinished_markup_loses_nothing() {
        for html in ["", "<", "<a href=\"é", "<!-- é", "{{ é", "<a {% é"] {
            assert_eq!(pretty(html), html);
        }
    }
}

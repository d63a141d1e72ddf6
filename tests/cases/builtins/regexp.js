const show = (...values) => console.log(JSON.stringify(values));
const patterns = [/a/, /a/g, /(?:)/g, /(?:)/gu, /(a)|(b)/g, /(?<first>\w)(?<rest>\w*)/, /a/y, /a/gy, /^\w/gm, /\s*/g, /(,)\s?/, /É/gi, /$/g, /\b/g];
const subjects = ['', 'aab, ba\nab', 'a😀é'];
for (const pattern of patterns) {
  for (const subject of subjects) {
    show(String(pattern), subject.match(pattern), subject.split(pattern), subject.split(pattern, 2), subject.search(pattern),
      subject.replace(pattern, "[$1|$02|$3|$10|$&|$`|$'|$$|$<first>|$<no|$0|$]"),
      subject.replace(pattern, (...args) => JSON.stringify(args.slice(0, 4))), pattern.lastIndex);
    pattern.lastIndex = 0;
  }
}
const found = /(?<year>\d{4})-(x)?/d.exec('in 2020-01');
show(found, Object.keys(found), found.groups, found.indices, found.indices.groups);
show(RegExp.$1, RegExp.$2, RegExp.$9, RegExp.lastMatch, RegExp.leftContext, RegExp["$'"], RegExp.input, RegExp.lastParen);
show('ab'.replace(/(\w)/g, () => RegExp.$1.toUpperCase()), [...'a1b2'.matchAll(/\d/g)].map((match) => match.index));
show([/\//, /[/]/, /\\\//, RegExp('/'), RegExp('\n'), RegExp(''), RegExp('[\\]/]/')].map((it) => it.source), RegExp.prototype.source);

const own = /a/;
own.exec = () => null;
show(own.test('a'), 'a'.replace(own, 'b'));
const changed = /a/;
show(changed.test('a'), changed.compile('b').test('a'));

let rest = 'word '.repeat(100);
let words = 0;
for (let match; (match = /^\w+ /.exec(rest)); words++) rest = rest.slice(match[0].length);
show(words);

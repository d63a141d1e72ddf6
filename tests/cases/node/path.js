const path = require('path'), url = require('node:url'), qs = require('querystring')
const show = (...values) => console.log(JSON.stringify(values))
for (const p of ['', '.', '..', '/', 'a', '/a', 'a/', '/a/b.tar.gz', './a//b/../.c', '../../a.', '/../a/./', 'a/..']) {
  show(path.normalize(p), path.dirname(p), path.basename(p), path.extname(p), path.parse(p), path.format(path.parse(p)))
  show(path.join(p, '../x'), path.resolve('/r/s', p), path.relative('/a/c', path.resolve('/r', p)), path.isAbsolute(p))
}
show(path.basename('/a/b.js', '.js'), path.join(), path.sep, path.posix === path)
for (const text of ['HTTP://u:p@Host.com:80/a b?x=1&x=2#h', '/a?b', 'a', 'https://h', '//h/p']) {
  show(url.parse(text), url.parse(text, true).query)
}
show(url.format({ protocol: 'https', hostname: 'h', port: 1, pathname: 'p', query: { a: [1, 2] } }))
show(url.fileURLToPath('file:///a%20b'), url.resolve('http://h/a/b', '../z?q'), url.resolve('/a/b', 'c'), url.resolve('a/b', 'c'))
show(qs.parse('a=1&a=2&a=3&b&c=%E2%9C%93+x=y'), qs.stringify({ a: [1, 'é '], b: null, 'c d': true }), qs.unescape('a+%41'))

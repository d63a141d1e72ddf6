const show = (...values) => console.log(JSON.stringify(values));
const attempt = (run) => { try { show(run()); } catch (error) { show(error.name, error.message); } };
const url = new URL('../b c?x=1&y=%E4%BD%A0+z#top', 'https://user:pw@EXAMPLE.com:443/a/d/');
show(url, url.origin, url.host, url.pathname, url.search, url.hash, url.username, url.searchParams === url.searchParams);
url.searchParams.append('x', 'a&b');
url.port = 'no';
url.hash = '';
show(url.href, url.searchParams.getAll('x'), url.searchParams.get('y'), url.searchParams.get('none'));
url.search = 'q=1';
show([...url.searchParams]);
url.searchParams.delete('q');
show(String(url), URL.canParse('/a'), URL.canParse('/a', url));
attempt(() => new URL('/a'));
attempt(() => new URL('/a', 'b'));

const params = new URLSearchParams({ b: 1, a: [2, 3] });
params.append('b', '*~ !');
params.sort();
show(String(params), [...params.keys()], params.size, params.has('b', '1'), params.has('a', '1'));
params.set('b', 4);
params.forEach((value, name) => show(name, value));
show(String(new URLSearchParams(params)), String(new URLSearchParams([['a', 1]])), String(new URLSearchParams('?a&=b')));

show(btoa('é\x00'), atob('6Q A='), atob('YQ'), atob('YR=='));
for (const bad of [() => btoa('你'), () => atob('Y'), () => atob('YQ=')]) try { bad(); } catch (error) { show(error.name); }

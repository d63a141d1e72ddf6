const show = (...values) => console.log(JSON.stringify(values));
const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
vuelet.route('/api/*', new Response('gone', { status: 410 }));
vuelet.route('GET /api/users/*/name', { name: 'Ann' });
vuelet.route('/api/search?q=a b', 'found');
vuelet.route('POST https://other.test/echo', async (request) => [request.url, [...request.headers], await request.text()]);
vuelet.route('/slow', () => sleep(5000).then(() => 'late'));
vuelet.route('/down', () => { throw new Error('down'); });

const get = (...args) => fetch(...args).then(async (it) => show(it.status, it.statusText, it.url, await it.text()), (error) => show(error.name, error.cause?.message));
const send = (method, url, setUp = () => {}) => new Promise((resolve) => {
  const xhr = new XMLHttpRequest();
  const seen = [];
  xhr.onreadystatechange = () => seen.push(xhr.readyState);
  for (const kind of ['loadstart', 'progress', 'load', 'error', 'abort', 'timeout']) xhr.addEventListener(kind, () => seen.push(kind));
  xhr.onloadend = () => resolve(show(seen.join(' '), xhr.status, xhr.response, xhr.getAllResponseHeaders()));
  xhr.open(method, url);
  setUp(xhr);
  xhr.send('body');
});
(async () => {
  await get('/api/users/7/name?ignored#hash');
  await get('/api/users/7/name', { method: 'DELETE' });
  await get('/api/search?q=a b');
  await get('https://other.test/echo', { method: 'POST', headers: { 'X-A': 1 }, body: 'hi' });
  await get('/down');
  await get('/missing');
  await get('/slow', { signal: AbortSignal.timeout(100) });
  await send('get', '/api/users/7/name', (xhr) => (xhr.responseType = 'json'));
  await send('POST', 'https://other.test/echo', (xhr) => xhr.setRequestHeader('Content-Type', 'a/b'));
  await send('GET', '/missing');
  await send('GET', '/slow', (xhr) => (xhr.timeout = 100));
  await send('GET', '/slow', (xhr) => setTimeout(() => xhr.abort(), 100));
  const sync = new XMLHttpRequest();
  sync.open('GET', '/api/x', false);
  sync.send();
  show(sync.status, sync.responseText);
})();

// axios on XMLHttpRequest. One function answers: as a route of vuelet's, or behind a server of this script's own in Node.
const Vue = require('vue');
const axios = require('axios');

const show = (label, ...values) => console.log(label, JSON.stringify(values));
const wait = ms => new Promise(resolve => setTimeout(resolve, ms));

async function answer({ method, url, headers, body }) {
  const { pathname, search } = new URL(url, 'http://localhost');
  const json = (status, data, more) => ({ status, headers: { 'content-type': 'application/json', ...more }, body: JSON.stringify(data) });
  if (pathname === '/users') return json(200, [{ id: 1, name: 'Zoë' }], { 'x-total': '1' });
  if (pathname === '/text') return { status: 200, headers: { 'content-type': 'text/plain; charset=utf-8' }, body: 'héllo' };
  if (pathname === '/missing') return json(404, { error: 'gone' });
  if (pathname === '/private') return json(headers.authorization === 'Bearer new' ? 200 : 401, headers.authorization);
  if (pathname === '/broken') throw new Error('no answer');
  if (pathname === '/slow') await wait(400);
  const [type, boundary] = (headers['content-type'] || '').split('; boundary=');
  return json(201, { method, search, type, token: headers['x-token'], accept: headers.accept, body: boundary ? body.replaceAll(boundary, '') : body });
}

/** Gives the base URL, and a function that stops serving. */
async function serve() {
  if (globalThis.vuelet) {
    vuelet.route('/*', async request => {
      const { body, ...init } = await answer({ method: request.method, url: request.url, headers: Object.fromEntries(request.headers), body: await request.text() });
      return new Response(body, init);
    });
    return ['http://localhost', () => {}];
  }
  const server = require('http').createServer(async (request, response) => {
    const { origin, 'access-control-request-headers': asked = '' } = request.headers;
    const open = { 'access-control-allow-origin': origin, 'access-control-allow-headers': asked, 'access-control-allow-methods': 'PUT,PATCH,DELETE', 'access-control-expose-headers': 'x-total' };
    if (request.method === 'OPTIONS') return response.writeHead(204, open).end();
    const { method, url, headers } = request;
    answer({ method, url, headers, body: await require('stream/consumers').text(request) })
      .then(it => response.writeHead(it.status, { ...open, ...it.headers }).end(it.body), () => response.destroy());
  });
  await new Promise(resolve => server.listen(0, '127.0.0.1', resolve));
  return [`http://127.0.0.1:${server.address().port}`, () => server.close().closeAllConnections()];
}

(async () => {
  console.error = () => {};
  const [baseURL, stop] = await serve();
  const api = axios.create({ baseURL, headers: { 'X-Token': 'abc' } });
  const failure = (label, request) =>
    request.catch(error => show(label, error.name, error.code, error.message, axios.isCancel(error), error.response?.status, error.response?.data));

  const users = await api.get('/users');
  show('get', users.status, users.statusText, users.data, users.headers['x-total'], users.headers.getContentType(), users.request.readyState);
  show('params', (await api.get('/echo', { params: { q: 'é &', list: [1, 2], at: new Date(0), deep: { a: 1 }, none: null } })).data);
  show('json', (await api.post('/echo', Vue.observable({ name: 'Zoë', tags: ['a'] }))).data);
  show('encoded', (await api.put('/echo', new window.URLSearchParams({ a: '1 2' }))).data, (await api.patch('/echo', 'a=1')).data);
  const form = new window.FormData();
  form.append('name', 'Ada');
  form.append('file', new window.Blob(['text'], { type: 'text/plain' }), 'a.txt');
  show('multipart', (await api.post('/echo', form)).data);
  show('delete', (await api.delete('/echo', { data: { id: 1 } })).data, (await api.head('/users')).data);
  const as = async responseType => (await api.get('/text', { responseType })).data;
  show('types', await as('text'), (await as('arraybuffer')).byteLength, (await as('blob')).size);

  await failure('status', api.get('/missing'));
  await failure('network', api.get('/broken'));
  await failure('timeout', api.get('/slow', { timeout: 50 }));
  const controller = new window.AbortController();
  setTimeout(() => controller.abort(), 20);
  await failure('aborted', api.get('/slow', { signal: controller.signal }));
  const source = axios.CancelToken.source();
  source.cancel('changed my mind');
  await failure('cancelled', api.get('/users', { cancelToken: source.token }));

  let token = 'old';
  api.interceptors.request.use(config => (config.headers.set('Authorization', `Bearer ${token}`), config));
  api.interceptors.response.use(null, error => (show('retrying', error.response.data), (token = 'new'), api(error.config)));
  show('retried', (await api.get('/private')).data);

  const vm = new Vue({ data: { users: null }, template: '<ul><li v-if="!users">loading</li><li v-for="it in users">{{ it.name }}</li></ul>' }).$mount();
  console.log(vm.$el.outerHTML);
  vm.users = (await axios.all([api('/users'), api('/users')])).flatMap(it => it.data);
  await vm.$nextTick();
  console.log(vm.$el.outerHTML);
  stop();
})();

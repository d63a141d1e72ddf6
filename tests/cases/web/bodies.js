const show = (...values) => console.log(JSON.stringify(values));
const decoder = new TextDecoder();
const bytes = new TextEncoder().encode('\ufeff你a');
show([...bytes], decoder.decode(bytes.subarray(0, 4), { stream: true }), decoder.decode(bytes.subarray(4)), new TextDecoder('utf-16le').decode(Uint8Array.of(65, 0)));
show(new TextEncoder().encodeInto('a你', new Uint8Array(3)));
try { new TextDecoder('utf-8', { fatal: true }).decode(Uint8Array.of(255)); } catch (error) { show(error.message); }

const headers = new Headers({ B: ' 1 ', a: 2 });
headers.append('b', 3);
show([...headers], headers.get('B'), headers.has('c'));
(async () => {
  const form = new FormData();
  form.append('a"b', 'line');
  form.append('file', new Blob(['x\r\n'], { type: 'a/b' }), 'x.txt');
  const request = new Request('http://example.test/a', { method: 'post', body: form, credentials: 'include' });
  const parsed = await new Request(request.clone()).formData();
  show(request.method, request.credentials, request.mode, request.signal.aborted, [...parsed.keys()], parsed.get('file').type, await parsed.get('file').text());
  const response = Response.json({ a: 1 }, { status: 404 });
  show(response.ok, response.type, [...response.headers], await response.clone().text(), await response.json(), response.bodyUsed);
  await response.text().catch((error) => show(error.message));
  show([...new Response(new URLSearchParams({ a: 1 })).headers], (await new Response('é').blob()).size);
})();

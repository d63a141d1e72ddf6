const show = (...values) => console.log(JSON.stringify(values));
const blob = new Blob(['你', new Uint8Array([0, 65, 66]).subarray(1), new Blob([1])], { type: 'Text/Plain' });
const file = new File([blob], 'a.txt', { lastModified: 5 });
show(blob.size, blob.type, blob.slice(-2, 10, 'a/b').size, file.name, file.lastModified, file.type, file instanceof Blob, String(file));

document.body.innerHTML = `<form><input name="a" value="1"><input name="off" disabled><input value="nameless">
  <input type="checkbox" name="c" checked><input type="radio" name="r"><textarea name="t">text</textarea><input type="file" name="f">
  <select name="s" multiple><option selected>x<option>y<option selected value="z"></select><button name="b" value="go"></button></form>`;
const form = new FormData(document.forms[0]);
form.append('blob', blob);
form.set('a', file, 'renamed');
show([...form].map(([name, value]) => `${name}=${value instanceof File ? `file ${value.name}` : value}`));

const read = (method) => new Promise((resolve) => {
  const reader = new FileReader();
  const seen = [];
  for (const kind of ['loadstart', 'progress', 'load']) reader.addEventListener(kind, () => seen.push(kind));
  reader.onloadend = () => resolve(show(seen, reader.readyState, reader.result.byteLength ?? reader.result));
  reader[method](blob);
  seen.push(reader.readyState);
});
read('readAsText').then(() => read('readAsDataURL')).then(() => read('readAsArrayBuffer'));

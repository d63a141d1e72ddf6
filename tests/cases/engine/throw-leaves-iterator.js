const seen = [];
for (const a of [1, 2]) {
  try { for (const key in { p: 1 }) throw key } catch (e) { seen.push(a) }
}
console.log(seen.join());

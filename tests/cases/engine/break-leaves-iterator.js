const seen = [];
for (const a of [1, 2]) {
  found: { for (const b of [7, 8]) { if (seen.length < 4) break found } }
  seen.push(a);
}
console.log(seen.join());

// Some locales set a weekday off differently when it is spelled out.
for (const locale of ['ja', 'ko', 'de']) {
  for (const weekday of ['short', 'long']) {
    const format = fields => new Date(2021, 2, 4).toLocaleDateString(locale, { weekday, day: 'numeric', ...fields });
    console.log([undefined, 'numeric'].flatMap(year => ['numeric', 'short', 'long'].map(month => format({ year, month }))).join(' | '));
  }
}

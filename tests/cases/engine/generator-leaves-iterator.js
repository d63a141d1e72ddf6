// A generator that is ended early closes what it is looping over.
function* source() {
  try {
    yield 1;
    yield 2;
  } finally {
    console.log('source closed');
  }
}
function* doubled(items) {
  for (const item of items) {
    const sent = yield item * 2;
    yield
    [sent].forEach(it => console.log('sent ' + it));
  }
}
for (const item of doubled(source())) break;
const running = doubled(source());
console.log(JSON.stringify([running.next(), running.next('a'), running.next(), running.return(7)]));

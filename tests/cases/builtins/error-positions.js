// Iterating and destructuring name what failed, on its own line.
const api = { load() {}, none: null };
async function attempt(step) {
  try {
    await step();
  } catch (error) {
    console.log(`${error.message} at line ${/:(\d+):\d+\)?$/m.exec(error.stack)[1]}`);
  }
}
(async () => {
  await attempt(() => {
    for (const item of api.items) item();
  });
  await attempt(() => {
    for (const item of api) item();
  });
  await attempt(() => {
    return [0, ...api.items];
  });
  await attempt(() => {
    const [first] = api;
  });
  await attempt(() => {
    const { name, age } = api.none;
  });
  await attempt(() => {
    const { data } = api.load();
  });
  await attempt(async () => {
    const { data } = await api.load();
  });
  const [[a], { length }] = [[...'ab', ...new Set([1])], new Proxy([1], {})];
  console.log(a + length);
})();

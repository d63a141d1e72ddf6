const records = (n, changed = () => false) => range(n, i => ({ id: i, name: changed(i) ? 'other' + i : 'name' + i }));
const fails = check => expect(check).toThrow();
const single = work => n => void test('case', () => work(n), 60_000);
const mountList = (n, method) => require('@vue/test-utils')[method]({
  components: { Row: { name: 'Row', props: ['n'], template: '<li>{{ n }}</li>' } },
  template: `<ul><row v-for="n in ${n}" :key="n" :n="n"/></ul>`,
});

scale('tests in a file', 10_000, n => void range(n, i => test('test ' + i, () => expect(i).toBe(i))));
scale('blocks with hooks', 10_000, n => void range(n, i => describe('block ' + i, () => {
  let mock;
  beforeEach(() => { mock = jest.fn(); });
  test('test', () => expect(mock).not.toHaveBeenCalled());
})));
scale('tests that clear mocks', 10_000, n => test.each(range(n))('row %i', i => {
  jest.clearAllMocks();
  expect(jest.fn(() => i)()).toBe(i);
}));
scale('tests that mount', 5_000, n => test.each(range(n))('row %i', () => expect(mountList(1, 'mount').text()).toBe('1')));
scale('snapshots in a file', 10_000, n => test.each(range(n))('row %i', i => expect({ i }).toMatchSnapshot()));
scale('records in a snapshot', 50_000, single(n => expect([records(n), keyed(n)]).toMatchSnapshot()));
scale('records that are equal', 50_000, single(n => expect([records(n), keyed(n)]).toStrictEqual([records(n), keyed(n)])));
scale('members of equal sets and maps', 50_000, single(n => {
  const make = () => [new Set(range(n)), new Map(range(n, i => [i, { i }]))];
  expect(make()).toEqual(make());
}));
scale('records in a diff: a few differ', 50_000, single(n => fails(() => expect(records(n)).toEqual(records(n, i => i % (n / 5) === 0)))));
scale('records in a diff: all differ', 10_000, single(n => fails(() => expect(records(n)).toEqual(records(n, () => true)))));
scale('lines in a diff: shuffled', 10_000, single(n => fails(() => expect(range(n).join('\n')).toBe(shuffle(range(n)).join('\n')))));
scale('calls of a mock', 100_000, single(n => {
  const mock = jest.fn();
  range(n, i => mock(i));
  expect(mock).toHaveBeenCalledWith(n - 1);
}));
scale('fake timers', 50_000, single(n => {
  const mock = jest.useFakeTimers().fn();
  range(n, i => setTimeout(mock, i % 1000));
  jest.runAllTimers();
  expect(mock).toHaveBeenCalledTimes(n);
}));
scale('components in a wrapper', 10_000, single(n => {
  for (const wrapper of [mountList(n, 'mount'), mountList(n, 'shallowMount')]) {
    expect(wrapper.findAllComponents({ name: 'Row' })).toHaveLength(n);
    expect(wrapper.findAll('ul > *')).toHaveLength(n);
    expect(wrapper.html().split('\n')).toHaveLength(n + 2);
    expect(wrapper.element).toMatchSnapshot();
  }
}));

// `pop` on observed, frozen and fixed-length arrays.
const { list } = Vue.observable({ list: [1, 2.5, { a: 1 }] });
console.log(JSON.stringify([list.pop(), list.length, list.pop(), list.pop(), list.pop(), list.length]));
list.push('x');
console.log(JSON.stringify([list, 1 in list, Object.getOwnPropertyDescriptor(list, 'length')]));
for (const fixed of [Object.freeze([1]), Object.seal([1]), Object.defineProperty([1], 'length', { writable: false })]) {
  try {
    fixed.pop();
  } catch (error) {
    console.log(`${error.name} ${fixed.length}`);
  }
}

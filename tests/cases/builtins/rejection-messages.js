// The handler of a rejection sees V8's wording, as a catch block does.
const api = {};
const print = error => console.log(error.message);
(async () => api.load())().catch(print);
Promise.resolve().then(() => new api.Kind()).then(null, print);
Promise.allSettled([(async () => api.save())()]).then(([{ reason }]) => print(reason));

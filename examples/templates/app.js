new Vue({ el: '#text' });

const profile = new Vue({ el: '#app', data: { name: 'Ada', age: 36 } });
document.querySelector('#birthday').addEventListener('click', () => profile.age++);

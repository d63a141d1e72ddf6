const saved = await new Promise(resolve => setTimeout(resolve, 10, 'dark'));
console.log('settings loaded');
export default { theme: saved };

const Row = ({ children, data }) => <li {...data} class="row">{children}</li>
export default {
  data: () => ({ text: 'a', picked: [], seen: [] }),
  render() {
    const on = { click: () => this.seen.push('spread') }
    return (
      <ul>
        <Row class="own" onClick={() => this.seen.push('own')} on={on}>{this.text}: {this.picked.join()}</Row>
        <input vModel_trim={this.text} vOn:keyup_enter={() => this.seen.push('enter')} />
        <input type="checkbox" value="x" vModel={this.picked} />
      </ul>
    )
  },
}

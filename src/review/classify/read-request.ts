/** What the person wrote, apart from the code that they pasted. */
export interface ParsedPrompt {
  /** As typed. */
  prose: string;
  /** Folded, for matching. */
  text: string;
  /** Its length, with a little added for the code. */
  words: number;
  hasCode: boolean;
}

/** People say what they want before or after what they paste, so the middle of a long prompt is not read. */
const EDGE_LENGTH = 400;
const CHARACTERS_PER_CHINESE_WORD = 1.6;
const CODE_CHARACTERS_PER_WORD = 15;
const FENCED_CODE = /```[\s\S]*?(?:```|$)/g;

/** The start of a word, in any script that a person is likely to type. */
export const WORD = /[\w\u00c0-\u1fff\u3040-\u9fff\uac00-\ud7af]/;

export function readRequest(prompt: string): ParsedPrompt {
  const whole = prompt.replace(FENCED_CODE, '\n').trim();
  const prose =
    whole.length > 2 * EDGE_LENGTH ? `${whole.slice(0, EDGE_LENGTH)}\n${whole.slice(-EDGE_LENGTH)}` : whole;
  const text = foldText(prose);
  const codeWords = (prompt.trim().length - whole.length) / CODE_CHARACTERS_PER_WORD;
  const words = whole.length > prose.length ? Number.POSITIVE_INFINITY : countWords(text) + codeWords;
  return { prose, text, words, hasCode: codeWords > 0 };
}

/** A path or an address counts as one word. */
function countWords(text: string): number {
  const chinese = text.match(/[\u4e00-\u9fff]/g)?.length ?? 0;
  const others = text.match(/[\w\u00c0-\u1fff\u3040-\u30ff\uac00-\ud7af][^\s\u4e00-\u9fff]*/g)?.length ?? 0;
  return others + chinese / CHARACTERS_PER_CHINESE_WORD;
}

/** Only the characters that the cues use. */
const TRADITIONAL =
  '麽傢請幫給寫設計實現開發構調評審閱對較優遷擬創編製訂規劃彙匯總結導證復覆盤顧檢討視訓錯誤嗎麼甚誰個幾時間裡裏為樣該應與異別區響議趨勢謝繼續見沒問題說報論畫書統網頁腳碼數據庫務組塊測試詩詞謠劇話記刪換運執譯釋級裝啟動補併將這們來讓體驗簡單寬麻煩種選權處決辦臨場丟棄遊戲器裝標準絕聯散義稱長歲並後從頭戶確認慮點夠進項轉參擴產線佈署圖資訊語錄輯潤飾號講況層維護軟檔術聲晚';
const SIMPLIFIED =
  '么家请帮给写设计实现开发构调评审阅对较优迁拟创编制订规划汇汇总结导证复复盘顾检讨视训错误吗么什谁个几时间里里为样该应与异别区响议趋势谢继续见没问题说报论画书统网页脚码数据库务组块测试诗词谣剧话记删换运执译释级装启动补并将这们来让体验简单宽麻烦种选权处决办临场丢弃游戏器装标准绝联散义称长岁并后从头户确认虑点够进项转参扩产线布署图资讯语录辑润饰号讲况层维护软档术声晚';

/** One spelling for each way of typing the same thing: case, width, spacing, apostrophes and Chinese script. */
export function foldText(text: string): string {
  return text
    .normalize('NFKC')
    .toLowerCase()
    .replace(/\s+/g, (space) => (space.includes('\n') ? '\n' : ' '))
    .replaceAll('’', "'")
    .replace(/[\u4e00-\u9fff]/g, (character) => SIMPLIFIED[TRADITIONAL.indexOf(character)] ?? character)
    .trim();
}

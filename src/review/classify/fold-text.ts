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

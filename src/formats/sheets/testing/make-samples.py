# Run in this folder, and then: soffice --headless --convert-to ods costs.xlsx (and again with xls).
# locked.ods is any sheet that LibreOffice saved with a password.
import datetime

import xlsxwriter
import xlwt

book = xlsxwriter.Workbook("costs.xlsx", {"date_1904": True})
sheet = book.add_worksheet("Costs")
sheet.write_row("A1", ["Item", "Due", "Cost", "Twice"])
sheet.write("A2", "Café")
sheet.write("B2", datetime.date(2026, 3, 4), book.add_format({"num_format": "dd.mm.yyyy"}))
sheet.write("C2", -1234.5, book.add_format({"num_format": "$#,##0.00;($#,##0.00);-"}))
sheet.write_formula("D2", "=C2*2", None, -2469)
sheet.write_comment("C2", "Agreed with Ana")
sheet.write("A3", "Rent")
sheet.write("B3", datetime.date(2026, 4, 5), book.add_format({"num_format": 31}))
sheet.write("C3", 900)
sheet.write_formula("D3", "=C3*2")
sheet.set_row(2, options={"hidden": True})
# The used range then claims the whole sheet.
sheet.write_blank("XFD1048576", None, book.add_format({"bold": True}))
book.close()

book = xlwt.Workbook()
sheet = book.add_sheet("Costs")
for column, value in enumerate(["Tea", 4, xlwt.Formula("B1*2")]):
    sheet.write(0, column, value)
book.save("uncalculated.xls")

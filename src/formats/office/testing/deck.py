from pptx import Presentation
from pptx.chart.data import CategoryChartData
from pptx.enum.chart import XL_CHART_TYPE
from pptx.util import Cm

deck = Presentation()


def slide(layout, title):
    added = deck.slides.add_slide(deck.slide_layouts[layout])
    added.shapes.title.text = title
    return added


def box(shapes, left, top, text):
    shapes.add_textbox(Cm(left), Cm(top), Cm(9), Cm(2)).text_frame.text = text


goals = slide(1, "Goals")
body = goals.placeholders[1].text_frame
body.text = "Open the north route"
inner = body.add_paragraph()
inner.text, inner.level = "Hire two pilots", 1
goals.notes_slide.notes_text_frame.text = "Mention the grant."

steps = slide(5, "Steps")
box(steps.shapes, 1, 15, "Last comes the launch.")
group = steps.shapes.add_group_shape()
box(group.shapes, 12, 5, "Then we paint.")
box(group.shapes, 1, 5.2, "First we build.")

table = slide(5, "Fleet").shapes.add_table(3, 3, Cm(1), Cm(5), Cm(20), Cm(6)).table
for at, text in enumerate("Port,Ship,Captain,Oban,Heron,Ines,,Tern,Malik".split(",")):
    table.cell(at // 3, at % 3).text = text
table.cell(1, 0).merge(table.cell(2, 0))

data = CategoryChartData(number_format="0%")
data.categories = ["March", "April"]
data.add_series("Heron", [0.5, 0.75])
data.add_series("Tern", [None, 0.25])
chart = slide(5, "Use").shapes.add_chart(XL_CHART_TYPE.COLUMN_CLUSTERED, Cm(1), Cm(5), Cm(20), Cm(10), data).chart
chart.chart_title.text_frame.text = "Seats taken"

slide(5, "Spare").element.set("show", "0")

slide(0, "Ferry plan").placeholders[1].text = "For the board"
order = deck.element.sldIdLst
order.insert(0, order[-1])
deck.save("deck.pptx")

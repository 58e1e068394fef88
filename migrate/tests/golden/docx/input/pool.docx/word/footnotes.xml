<w:footnotes xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main">
<w:footnote w:id="1"><w:p><w:r><w:t>At elbow depth.</w:t></w:r></w:p></w:footnote>
</w:footnotes>
